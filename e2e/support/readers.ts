// Topics and readers made straight in the database in force, for tests that are not about signing up.
import { randomInt } from "node:crypto";
import { db, type Prisma } from "@/lib/platform/db";

/** One of the site's topics, or with `workspaceId` one of that workspace, which is then allowed to send. */
export async function addTopic(given: Partial<Prisma.TopicCreateManyInput> = {}) {
  if (given.workspaceId)
    await db().workspace.update({ where: { id: given.workspaceId }, data: { newsletters: true } });
  return db().topic.create({
    data: { id: randomInt(1e6, 1e9), name: "Release notes", createdAt: new Date(), ...given },
  });
}

/** Active readers, reader-1@example.com named "Reader 1" and on, with ids in that order. */
export async function addReaders(topicId: number, count: number) {
  await db().$executeRaw`
    WITH given AS (SELECT n, 'reader-' || n || '@example.com' AS email FROM generate_series(1, ${count}::int) n),
    address AS (
      INSERT INTO "Address" (email, "allowanceFullAt") SELECT email, 'epoch' FROM given
      ON CONFLICT (email) DO UPDATE SET email = excluded.email RETURNING id, email
    ), destination AS (
      INSERT INTO "Destination" (channel, target, "addressId") SELECT 'email', email, id FROM address
      ON CONFLICT (channel, target) WHERE own DO UPDATE SET target = excluded.target RETURNING id, target
    )
    INSERT INTO "Reader" ("topicId", "destinationId", email, status, fields, "createdAt")
    SELECT ${topicId}, destination.id, email, 'active', jsonb_build_object('name', 'Reader ' || n), ${new Date()}
    FROM given JOIN destination ON target = email ORDER BY n ON CONFLICT DO NOTHING`;
}

/** A file as it arrives over a network. */
export async function* inChunks(file: string | Buffer, size = 64 * 1024) {
  const bytes = Buffer.from(file);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
