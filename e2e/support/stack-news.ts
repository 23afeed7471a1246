// For tests of what a stack is told.
import { beforeEach } from "vitest";
import { listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { ago, DAY, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { recordFindings } from "@/lib/stacks/findings/record-findings";
import { check } from "./checks";
import { createMember } from "./members";
import { goTo } from "./pace";
import { advance, npm, send } from "./world";

export function addPackage(name, ...versions) {
  const added = npm.addPackage(name);
  versions.forEach((version, index) => added.publish(version, { at: ago((100 - 10 * index) * DAY) }));
  return added;
}

/** Past the wait for notes. */
export async function checkAndSend(wait = MINUTE) {
  await check();
  advance(wait);
  await send();
}

export let ada, widget, bolt;

/** Gives each test a member and two packages. */
export function useAdaAndPackages() {
  beforeEach(async () => {
    // So that no test meets a weekly digest's hour.
    goTo(10);
    ada = await createMember();
    [widget, bolt] = ["widget", "bolt"].map((name) => addPackage(name, "1.0.0"));
  });
}

export const log = async () => (await listDeliveries(ada.actor, ada.workspaceId, {})).items;

export function findAdvisory(stackId: number, name: string, severity = "high") {
  const [id, runs] = ["GHSA-aaaa", [{ version: "1.0.0", range: null }]];
  const url = `https://osv.dev/vulnerability/${id}`;
  const detail = { kind: "advisory", id, aliases: [], severity, summary: "A flaw", url, fixedIn: null };
  const found = { stackId, source: "npm", key: name, name, subject: id, runs, detail };
  return db().$transaction((tx) => recordFindings(tx, [], [found], "news"));
}
