import { feedPath } from "@/components/project/paths";
import { readForm } from "@/components/subscribe/form-values";
import { handle } from "@/lib/api/handle";
import { projectFeed } from "@/lib/feeds/project-feed";
import { config } from "@/lib/platform/config";
import { feedResponse } from "@/lib/platform/feed";

/** The query as the subscribe form, which leaves out a box that is not ticked. */
function ruleIn(query: URLSearchParams) {
  const form = new FormData();
  for (const [name, value] of query) if (value !== "false") form.append(name, value);
  return readForm(form).rule;
}

export const GET = handle<{ source: string; name: string[] }>(async ({ request, actor, params }) => {
  const { search, searchParams } = new URL(request.url);
  const project = { source: params.source, name: params.name.join("/") };
  const feed = await projectFeed(actor, project.source, project.name, ruleIn(searchParams));
  return feedResponse(request, { ...feed, self: config().BASE_URL + feedPath(project) + search });
});
