import { accountCalls } from "./account";
import { briefsCalls } from "./briefs";
import { chatCalls } from "./chat";
import type { define } from "./define";
import { deliveriesCalls } from "./deliveries";
import { destinationsCalls } from "./destinations";
import { feedsCalls } from "./feeds";
import { findingsCalls } from "./findings";
import { followingCalls } from "./following";
import { inboxCalls } from "./inbox";
import { operatorCalls } from "./operator";
import { stacksCalls } from "./stacks";
import { stackSyncCalls } from "./stack-sync";
import { subscribersCalls } from "./subscribers";
import { topicsCalls } from "./topics";
import { postsCalls } from "./posts";
import { watchListCalls } from "./watch-list";
import { workspacesCalls } from "./workspaces";

const areas = [
  inboxCalls,
  followingCalls,
  watchListCalls,
  stacksCalls,
  briefsCalls,
  feedsCalls,
  findingsCalls,
  destinationsCalls,
  deliveriesCalls,
  chatCalls,
  workspacesCalls,
  topicsCalls,
  subscribersCalls,
  accountCalls,
  operatorCalls,
  postsCalls,
  stackSyncCalls,
];

export const dashboardCalls = areas.flatMap((area) => Object.values<ReturnType<typeof define>>(area));
