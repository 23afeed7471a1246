import { ago, DAY } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import type { Destination, Project, Release, Subscription } from "@/lib/platform/db";
import type { RuleFilter } from "@/lib/rules/schema";
import { TOLD_THROUGH } from "@/lib/scanning/await-twins";
import { NOT_ASKED } from "@/lib/stacks/news/replan";
import type { DeliveryView } from "./load-deliveries";

export const REASONS = {
  told: "You were told.",
  told_through: "You were told of the same release through its package or its repository.",
  waiting: "The message is waiting to be sent.",
  undelivered: "A message was made, and did not get through.",
  inbox_only: "Releases show in the inbox, which sends no messages.",
  before_project: "It existed before the project was followed.",
  before_subscription: "It came out before this subscription began, or was last resumed.",
  paused: "This subscription is paused.",
  unsubscribed: "This address has unsubscribed.",
  withdrawn: "The release was withdrawn upstream.",
  rule: "The rule holds it back.",
  runs: "It is no upgrade from the version that the stack runs.",
  dropped: "It was dropped while it waited to be sent.",
  log_expired: "The log no longer reaches back to this release.",
  unknown: "The rule as it stands now lets it through. It may have been stricter, or paused, at the time.",
};

export type Reason = keyof typeof REASONS;

const IN_A_STACK: Partial<Record<Reason, string>> = {
  inbox_only: "The stack has no destination that sends messages, so its releases only show in the inbox.",
  before_subscription: "It came out before the stack had this package, or this destination.",
  unsubscribed: "This address has unsubscribed from the stack.",
};

/** The part of a rule that holds a release back. */
export interface Held {
  part: RuleFilter | "runs" | "indirect" | "securityOnly";
  message: string;
}

/** A subscription to the project or to a stack that has it. A stack with none is listed under the inbox. */
export interface Listener extends Pick<Subscription, "status"> {
  subscriptionId: number | null;
  stack: DeliveryView["stack"];
  destination: Destination;
  since: Date | null;
  held: Held | null;
}

interface Case {
  project: Project;
  release: Release;
  /** When it last was news. Null if it never was, or that is forgotten. */
  announcedAt: Date | null;
  listener: Listener;
  delivery?: DeliveryView;
}

function ofDelivery({ status, settledAt, reason }: DeliveryView, release: Release): Reason {
  if (!settledAt) return "waiting";
  if (status === "sent" || status === "delivered" || status === "complained") return "told";
  if (status === "cancelled" && reason?.startsWith(TOLD_THROUGH)) return "told_through";
  if (reason === NOT_ASKED) return "dropped";
  return status === "cancelled" && release.withdrawn ? "withdrawn" : "undelivered";
}

/** What is on record comes first, then what is only true now. */
function reasonFor({ project, release, announcedAt, listener, delivery }: Case): Reason {
  const { status, since, destination, stack, held } = listener;
  if (destination.channel === "inbox") return stack && held ? "rule" : "inbox_only";
  if (delivery) return ofDelivery(delivery, release);

  const at = announcedAt ?? release.publishedAt;
  if (!at || (!announcedAt && project.followedSince && at < project.followedSince)) return "before_project";
  if (since && at < since) return "before_subscription";
  if (at < ago(config().RETENTION_DAYS * DAY)) return held ? "rule" : "log_expired";
  if (status !== "active") return status === "paused" ? "paused" : "unsubscribed";
  if (held) return "rule";
  return release.withdrawn ? "withdrawn" : "unknown";
}

/** Why one subscription did or did not hear of a release. */
export function verdictOn(given: Case) {
  const { held, stack } = given.listener;
  const reason = reasonFor(given);
  if (reason === "rule" && held)
    return { reason: held.part === "runs" ? held.part : reason, heldBy: held.part, message: held.message };
  return { reason, heldBy: null, message: (stack && IN_A_STACK[reason]) ?? REASONS[reason] };
}
