import { pageOf } from "@/lib/platform/paging";
import { startStackWork } from "@/lib/scheduling/start-work";
import { changeStack, createStack, deleteStack, newStack, stackChange } from "@/lib/stacks/edit-stack";
import { dependenciesQuery } from "@/lib/stacks/views/dependency-query";
import { dependencyPage, listDependencies } from "@/lib/stacks/views/list-dependencies";
import { listedStack, listStacks, stacksQuery } from "@/lib/stacks/views/list-stacks";
import { stackFilesView, stackView, viewStack, viewStackFiles } from "@/lib/stacks/views/view-stack";
import { define, done } from "./define";

const tag = "Stacks";
const ALL = "/api/v1/workspaces/{workspaceId}/stacks";
const ONE = `${ALL}/{stackId}` as const;

export const stacksCalls = {
  list: define({
    method: "get",
    path: ALL,
    tag,
    summary: "A workspace's stacks",
    query: stacksQuery,
    reply: pageOf(listedStack),
    run: (actor, { workspaceId }, input) => listStacks(actor, workspaceId, input),
  }),
  create: define({
    method: "post",
    path: ALL,
    tag,
    summary: "Create a stack",
    description: "It is empty until it is synced.",
    body: newStack,
    reply: stackView,
    run: async (actor, { workspaceId }, input) =>
      viewStack(actor, workspaceId, await createStack(actor, workspaceId, input)),
  }),
  view: define({
    method: "get",
    path: ONE,
    tag,
    summary: "A stack's settings, its summary and the progress of its look-ups",
    reply: stackView,
    run: (actor, { workspaceId, stackId }) => viewStack(actor, workspaceId, stackId),
  }),
  change: define({
    method: "patch",
    path: ONE,
    tag,
    summary: "Change a stack's settings",
    description: "Each setting that is given replaces the one before. The others stay.",
    body: stackChange,
    reply: stackView,
    errors: ["rate_limited"],
    async run(actor, { workspaceId, stackId }, input) {
      await changeStack(actor, workspaceId, stackId, input);
      startStackWork();
      return viewStack(actor, workspaceId, stackId);
    },
  }),
  remove: define({
    method: "delete",
    path: ONE,
    tag,
    summary: "Delete a stack",
    description: "What is followed by hand stays.",
    reply: done,
    run: (actor, { workspaceId, stackId }) => deleteStack(actor, workspaceId, stackId),
  }),
  listDependencies: define({
    method: "get",
    path: `${ONE}/dependencies`,
    tag,
    summary: "A stack's dependencies, and how far behind each is",
    query: dependenciesQuery,
    reply: dependencyPage,
    run: (actor, { workspaceId, stackId }, input) => listDependencies(actor, workspaceId, stackId, input),
  }),
  viewFiles: define({
    method: "get",
    path: `${ONE}/files`,
    tag,
    summary: "The files that the last sync read, and what it skipped",
    reply: stackFilesView,
    run: (actor, { workspaceId, stackId }) => viewStackFiles(actor, workspaceId, stackId),
  }),
};
