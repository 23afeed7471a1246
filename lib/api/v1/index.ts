import { accountCalls } from "./account";
import { chatCalls } from "./chat";
import type { define } from "./define";
import { destinationsCalls } from "./destinations";
import { followingCalls } from "./following";
import { inboxCalls } from "./inbox";
import { operatorCalls } from "./operator";
import { workspacesCalls } from "./workspaces";

const areas = [
  inboxCalls,
  followingCalls,
  destinationsCalls,
  chatCalls,
  workspacesCalls,
  accountCalls,
  operatorCalls,
];

export const dashboardCalls = areas.flatMap((area) => Object.values<ReturnType<typeof define>>(area));
