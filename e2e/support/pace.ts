// For tests of news that waits: digests, quiet hours and cooling-off.
import { listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { changePace } from "@/lib/pace/change-pace";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { check } from "./checks";
import { subscribeDestination } from "./destinations";
import { createMember } from "./members";
import { advance, github, send } from "./world";

export const ADA = "ada@example.com";
export const DAILY = { every: "day", at: "09:00", timeZone: "UTC" } as const;

/** Moves on to the next time that a clock in UTC shows this hour. */
export const goTo = (hour: number) => advance((hour * HOUR - (Date.now() % DAY) + DAY) % DAY || DAY);
export const statuses = async () =>
  (await db().delivery.findMany({ where: { kind: "event" }, orderBy: { id: "asc" } })).map(
    ({ status }) => status,
  );

/** A tick would send beside its checks, and so might split what they find. */
export async function checkThenSend() {
  await check();
  advance(10 * MINUTE);
  await send();
}

export async function followAll(destinationId: number, names: string[], rule = {}) {
  const repos = names.map((name) => github.addRepo(`acme/${name}`));
  for (const repo of repos) {
    repo.release("v1.0.0", { publishedAt: fromNow(-30 * DAY) });
    await subscribeDestination(destinationId, repo.fullName, rule);
  }
  advance(SECOND);
  return repos;
}

/** At noon, Ada follows these projects. */
export async function start(pace: object, names: string[], rule = {}) {
  goTo(12);
  const ada = await createMember(ADA);
  const choose = (next: object) => changePace(ada.actor, ada.workspaceId, ada.emailId!, next);
  await choose(pace);
  const log = async () => (await listDeliveries(ada.actor, ada.workspaceId, {})).items;
  return { ...ada, choose, log, repos: await followAll(ada.emailId!, names, rule) };
}
