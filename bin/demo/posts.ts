import type { Actor } from "@/lib/accounts/actor";
import { createPost } from "@/lib/newsletters/posts/save-post";
import { workOff } from "@/lib/scheduling/work-off";
import { DAY, fromNow, MINUTE, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

const WELCOME = `Hi {{name | there}},

Welcome to **Harbour notes**. Every week we tell the {{team | whole}} team what our projects shipped.

## What to expect

- One mail a week, and none when nothing shipped
- A link to the notes of each release
`;

/** A sent post and a weekly round-up in topic 1, whose first issue has gone out. */
export async function addPosts() {
  const actor: Actor = { kind: "operator" };
  const earlier = await db().mailboxMail.aggregate({ _max: { id: true } });
  await createPost(actor, 1, { title: "Welcome to Harbour notes", content: WELCOME, send: "now" });
  const series = await createPost(actor, 1, {
    title: "What shipped this week",
    content: "Hi {{name | there}},\n\nHere is what shipped since the last issue.\n\n{{releases}}\n",
    send: "at",
    at: `${fromNow(7 * DAY)
      .toISOString()
      .slice(0, 10)}T09:00`,
    timeZone: "Europe/Berlin",
    repeat: { unit: "week" },
    projects: ["harbour-demo/ballast", "harbour-demo/lighthouse-keeper", "quay-demo/capstan"],
  });
  // As if it had been set up a week ago, and its first run were now.
  await db().roundUpProject.updateMany({ data: { since: fromNow(-7 * DAY) } });
  await db().post.update({ where: { id: series.id }, data: { scheduledAt: now() } });
  await db().job.updateMany({ where: { kind: "post" }, data: { dueAt: now() } });
  await workOff(fromNow(MINUTE));
  // One copy for each sample reader would bury the demo user's own mail.
  await db().mailboxMail.deleteMany({ where: { id: { gt: (earlier._max.id ?? 0) + 1 } } });
}
