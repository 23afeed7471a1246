import { handle } from "@/lib/api/handle";
import { topicIdSchema, validate } from "@/lib/errors/validate";
import { archiveFeed } from "@/lib/newsletters/archive/archive-feed";
import { feedResponse } from "@/lib/platform/feed";

export const GET = handle<{ topicId: string }>(async ({ request, params }) =>
  feedResponse(request, await archiveFeed(validate(topicIdSchema, params.topicId, "not_found"))),
);
