import { startJobs } from "@/lib/scheduling/start-work";
import { briefSubject } from "@/lib/stacks/brief/find-subject";
import { briefQuery, briefView } from "@/lib/stacks/brief/schema";
import { searchView, seekNotes } from "@/lib/stacks/brief/seek-notes";
import { viewBrief } from "@/lib/stacks/brief/view-brief";
import { define } from "./define";

const tag = "Stacks";
const BRIEF = "/api/v1/workspaces/{workspaceId}/stacks/{stackId}/brief";

export const briefsCalls = {
  view: define({
    method: "get",
    path: BRIEF,
    tag,
    summary: "What changes between the version that a stack runs and a later one",
    description:
      "It holds the notes that are stored. While `way.search.state` is not `done`, more may be had.",
    query: briefQuery,
    reply: briefView,
    run: (actor, { workspaceId, stackId }, input) => viewBrief(actor, workspaceId, stackId, input),
  }),
  seekNotes: define({
    method: "post",
    path: `${BRIEF}/notes`,
    tag,
    summary: "Fetch the notes that a brief lacks",
    description:
      "It answers at once. Repeat it until the state is `done`: only a new search counts against the limit.",
    body: briefSubject.meta({ example: { package: "npm:vite", from: "4.2.0" } }),
    reply: searchView,
    errors: ["rate_limited"],
    async run(actor, { workspaceId, stackId }, input) {
      const search = await seekNotes(actor, workspaceId, stackId, input);
      if (search.state === "working") startJobs("briefNotes");
      return search;
    },
  }),
};
