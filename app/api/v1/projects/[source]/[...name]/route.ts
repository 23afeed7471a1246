import { handle, json } from "@/lib/api/handle";
import { viewProject } from "@/lib/projects/view-project";

export const GET = handle<{ source: string; name: string[] }>(async ({ params, query }) =>
  json(await viewProject(params.source, params.name.join("/"), query)),
);
