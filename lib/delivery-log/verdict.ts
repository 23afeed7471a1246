import { ago, DAY } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import type { Destination, Project, Release, Subscription } from "@/lib/platform/db";
import { heldBy } from "@/lib/rules/held-by";
import type { Rule, RuleFilter } from "@/lib/rules/schema";
import { TOLD_THROUGH } from "@/lib/scanning/await-twins";
import { ruledProject } from "@/lib/sources";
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
  log_expired: "The log no longer reaches back to this release.",
  unknown: "The rule as it stands now lets it through. It may have been stricter, or paused, at the time.",
};

export type Reason = keyof typeof REASONS;

interface Case {
  project: Project;
  release: Release;
  /** When it last was news. Null if it never was, or that is forgotten. */
  announcedAt: Date | null;
  subscription: Subscription & { destination: Destination };
  delivery?: DeliveryView;
}

function ofDelivery({ status, settledAt, reason }: DeliveryView, release: Release): Reason {
  if (!settledAt) return "waiting";
  if (status === "sent" || status === "delivered" || status === "complained") return "told";
  if (status === "cancelled" && reason?.startsWith(TOLD_THROUGH)) return "told_through";
  return status === "cancelled" && release.withdrawn ? "withdrawn" : "undelivered";
}

/** What is on record comes first, then what is only true now. */
function reasonFor({ project, release, announcedAt, subscription, delivery }: Case, held: boolean): Reason {
  const { status, confirmedAt, destination } = subscription;
  if (destination.channel === "inbox") return "inbox_only";
  if (delivery) return ofDelivery(delivery, release);

  const at = announcedAt ?? release.publishedAt;
  if (!at || (!announcedAt && project.followedSince && at < project.followedSince)) return "before_project";
  if (confirmedAt && at < confirmedAt) return "before_subscription";
  if (at < ago(config().RETENTION_DAYS * DAY)) return held ? "rule" : "log_expired";
  if (status !== "active") return status === "paused" ? "paused" : "unsubscribed";
  if (held) return "rule";
  return release.withdrawn ? "withdrawn" : "unknown";
}

const inWords = (rule: Rule, { bump, stream }: Release): Record<RuleFilter, string> => ({
  rolling: "It is a rolling tag, and the rule leaves those out.",
  tags: "It is a tag with no release, and the rule leaves those out.",
  prereleases: "It is a prerelease, and the rule leaves those out.",
  imageTags: `The rule asks only for ${rule.imageTags?.join(" or ")}.`,
  distTags: `It does not have the dist-tag ${rule.distTags?.join(" or ")}, as the rule asks.`,
  streams: `It belongs to ${stream || "the main package"}, which the rule leaves out.`,
  bump: `It is a ${bump} release, and the rule asks for ${rule.bump === "major" ? "major releases only" : "minor and major releases"}.`,
  coolingDays: "It was withdrawn upstream, and the rule waits for releases that stand.",
  range: `It is outside the rule's range, ${rule.range}.`,
  include: `Its tag does not match ${rule.include}, as the rule asks.`,
  exclude: `Its tag matches ${rule.exclude}, which the rule leaves out.`,
});

/** Why one subscription did or did not hear of a release. */
export function verdictOn(given: Case) {
  const rule = given.subscription.rule as Rule;
  const part = heldBy(rule, ruledProject(given.project), given.release);
  const reason = reasonFor(given, !!part);
  return reason === "rule" && part
    ? { reason, heldBy: part, message: inWords(rule, given.release)[part] }
    : { reason, heldBy: null, message: REASONS[reason] };
}
