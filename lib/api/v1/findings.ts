import { startEveryChannel, startWork } from "@/lib/scheduling/start-work";
import { checkAdvisoriesNow, CHECKS } from "@/lib/stacks/advisories/check-now";
import { dismissal, dismissFinding, undoDismissal } from "@/lib/stacks/findings/dismiss-finding";
import { findingView } from "@/lib/stacks/findings/finding-view";
import { findingsPage, findingsQuery, listFindings } from "@/lib/stacks/findings/list-findings";
import { define, done } from "./define";

const tag = "Stacks";

export const findingsCalls = {
  list: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/stacks/{stackId}/findings",
    tag,
    summary: "List a stack's findings, the gravest first",
    query: findingsQuery,
    reply: findingsPage,
    run: (actor, { workspaceId, stackId }, input) => listFindings(actor, workspaceId, stackId, input),
  }),
  dismiss: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/stacks/{stackId}/findings/{findingId}/dismissal",
    tag,
    summary: "Dismiss a finding, with a reason",
    description: "Alerts about it that have not been sent are cancelled.",
    body: dismissal,
    reply: findingView,
    run: dismissFinding,
  }),
  undoDismissal: define({
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/stacks/{stackId}/findings/{findingId}/dismissal",
    tag,
    summary: "Undo a finding's dismissal",
    reply: findingView,
    async run(actor, ids) {
      const finding = await undoDismissal(actor, ids);
      startEveryChannel();
      return finding;
    },
  }),
  check: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/stacks/{stackId}/check",
    tag,
    summary: "Check a stack for advisories now",
    description: `The check runs after the reply. Each user may ask for ${CHECKS.count} an hour.`,
    reply: done,
    errors: ["rate_limited"],
    async run(actor, { workspaceId, stackId }) {
      await checkAdvisoriesNow(actor, workspaceId, stackId);
      startWork();
    },
  }),
};
