// For tests of what a check finds. They do without confirmations, notes and mail, which take most of a tick.
import { fromNow, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { startNow } from "@/lib/projects/following";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { parseProjectName } from "@/lib/projects/project-name";
import type { Rule } from "@/lib/rules/schema";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { activateAll } from "@/lib/subscriptions/activate";
import { operator } from "./world";

export const lookUp = (text: string) => lookUpProject(operator, parseProjectName(text)!);

/** As `follow`, with the look-up as the baseline. */
export async function listen(text: string, target = "ada@example.com", given?: Rule) {
  const { id: projectId } = await lookUp(text);
  const [destination] = await db().$queryRaw<{ id: number }[]>`
    INSERT INTO "Destination" (channel, target) VALUES ('email', ${target})
    ON CONFLICT (channel, target) WHERE own DO UPDATE SET target = excluded.target RETURNING id`;
  const { id } = await db().subscription.create({
    data: { projectId, destinationId: destination!.id, status: "pending" },
  });
  const rule = { ...parseProjectName(text)!.rule, ...given };
  await activateAll(db(), [{ id, projectId, target }], { ...startNow(), baselined: [projectId] }, rule);
}

export async function check() {
  await makeDue();
  await scanDue(fromNow(MINUTE));
}

/** The tags that an address has been owed, once for each time, sorted. */
export async function owed(target = "ada@example.com") {
  const rows = await db().$queryRaw<{ subject: string }[]>`
    SELECT subject FROM "Delivery" JOIN "Destination" ON "Destination".id = "destinationId" JOIN "Event" ON "Event".id = "eventId"
    WHERE target = ${target} AND "releaseId" IS NOT NULL`;
  return rows.map(({ subject }) => subject).sort();
}

export const rowOf = (end: string) => db().project.findFirstOrThrow({ where: { name: { endsWith: end } } });

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
