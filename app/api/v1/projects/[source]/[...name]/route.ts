import { authenticate } from "@/lib/accounts/authenticate";
import { handle, json } from "@/lib/api/handle";
import { viewPublicProject } from "@/lib/site/view-public-project";

export const GET = handle<{ source: string; name: string[] }>(async ({ request, params, query }) =>
  json(
    await viewPublicProject(await authenticate(request.headers), params.source, params.name.join("/"), query),
  ),
);
