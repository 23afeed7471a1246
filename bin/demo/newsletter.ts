import type { Actor } from "@/lib/accounts/actor";
import { unsubscribeReader } from "@/lib/newsletters/readers/end-readers";
import { vouch } from "@/lib/newsletters/readers/vouch";
import { changeTopic } from "@/lib/newsletters/topics/edit-topics";
import { ensureTopic } from "@/lib/newsletters/topics/access";
import { addFields } from "@/lib/newsletters/topics/fields";
import { db } from "@/lib/platform/db";

const TEAMS = ["Platform", "Mobile", "Security", "Data"];

/** The site's topic 1, with sample readers of whom two have left. */
export async function addNewsletter() {
  const operator: Actor = { kind: "operator" };
  const { id } = await ensureTopic(operator, 1);
  await changeTopic(operator, id, {
    name: "Harbour notes",
    description: "A sample newsletter about what the demo's projects ship.",
    signUp: true,
    archive: true,
    project: "harbour-demo/ballast",
  });
  const readers = Array.from({ length: 40 }, (_, index) => ({
    email: `reader-${index + 1}@example.com`,
    fields: { name: `Reader ${index + 1}`, team: TEAMS[index % TEAMS.length]! },
  }));
  await db().$transaction(async (tx) => {
    await vouch(tx, id, readers);
    await addFields(tx, id, ["team"], "fields");
    const leavers = { topicId: id, email: { in: ["reader-33@example.com", "reader-37@example.com"] } };
    for (const reader of await tx.reader.findMany({ where: leavers })) await unsubscribeReader(tx, reader);
  });
}
