import { handle } from "@/lib/api/handle";
import { workspaceFeed } from "@/lib/feeds/workspace-feed";
import { feedResponse } from "@/lib/platform/feed";

export const GET = handle<{ token: string }>(async ({ request, params }) =>
  feedResponse(request, await workspaceFeed(params.token)),
);
