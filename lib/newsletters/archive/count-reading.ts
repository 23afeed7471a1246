// Each showing of an archived post carries a ticket, by which the page reports the view and then the time spent.
// A ticket is about the showing alone: no cookie, address or trait of a browser is read or kept.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { validate } from "@/lib/errors/validate";
import { ago, DAY, floorTo, HOUR, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { deriveToken, matchesSecret } from "@/lib/platform/secrets";
import { allow } from "@/lib/platform/throttle";

const TICKET_LASTS = 2 * HOUR;
const ONCE = { count: 1, per: TICKET_LASTS };
const LONGEST_READ = 30 * MINUTE;
/** With nobody told apart, all that a script can be held to is a ceiling for the post. */
const REPORTS_PER_POST = { count: 5000, per: HOUR };

export const readingReport = z.object({
  ticket: z.string().max(200).describe("From the post's page."),
  seconds: z
    .number()
    .min(0)
    .optional()
    .describe("How long the page was in view. Without it, this reports the view."),
});

const sign = (claim: string) => `${claim}.${deriveToken(`reading:${claim}`)}`;

export const issueTicket = (postId: number) =>
  sign(`${postId}.${Date.now()}.${randomBytes(9).toString("hex")}`);

/** Counts a view or a read time, each once for a ticket. Whatever it makes of the report, it answers alike. */
export async function countReading(input: unknown) {
  const { ticket, seconds } = validate(readingReport, input);
  const [postId, issuedAt, nonce] = ticket.split(".");
  const age = Date.now() - Number(issuedAt);
  if (!matchesSecret(ticket, sign(`${postId}.${issuedAt}.${nonce}`)) || age >= TICKET_LASTS) return;

  const kind = seconds === undefined ? "view" : "time";
  const key = `reading:${kind}:${nonce}`;
  // A repeat spends nothing of the ceiling, and what is over the ceiling stores nothing.
  if (await db().throttle.count({ where: { key } })) return;
  if (!(await allow(`readings:${kind}:${postId}`, REPORTS_PER_POST)) || !(await allow(key, ONCE))) return;

  const spent = Math.round(Math.max(0, Math.min((seconds ?? 0) * SECOND, age, LONGEST_READ)) / SECOND);
  await db().$executeRaw`
    INSERT INTO "ArchiveCount" AS counts ("postId", day, views, timed, seconds)
    SELECT id, ${floorTo(now(), DAY)}, ${Number(kind === "view")}, ${Number(kind === "time")}, ${spent} FROM "Post" WHERE id = ${Number(postId)}
    ON CONFLICT ("postId", day) DO UPDATE
      SET views = counts.views + excluded.views, timed = counts.timed + excluded.timed, seconds = counts.seconds + excluded.seconds`;
}

export const forgetOldReadings = () =>
  db().archiveCount.deleteMany({ where: { day: { lt: ago(365 * DAY) } } });
