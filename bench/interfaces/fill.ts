// A site on which all workspaces are alike, so that more of them makes the tables longer and no answer larger.
// In each table row 1 is the first workspace's, so every id in a path can be 1.
import { makeLockfile } from "@/e2e/support/lockfiles";
import type { Rig } from "../rig";

export const PROJECTS_EACH = 20;
const READERS_EACH = 100;

/** A link's token, by a hex digit for its kind and the number of its row. */
export const token = (kind: string, row: number) => kind + String(row).padStart(63, "0");
export const hashOf = (kind: string, row = "n") =>
  `sha256(('${kind}' || lpad(${row}::text, 63, '0'))::bytea)`;

export const sessionOf = (user: number) => String(user).padStart(32, "0");

export const lockfileOf = (name: string, version: string) =>
  String(makeLockfile("npm", [{ name, version, direct: true, integrity: "", needs: [] }]).bytes);

/** Each table with its number of rows, numbered `n`, and the SQL of its columns. `w` is the row's workspace. */
function tablesOf(count: number): [string, number | string, Record<string, string>][] {
  const [projects, addresses] = [count * PROJECTS_EACH, count * READERS_EACH];
  const [id, workspaceId, userId, createdAt] = ["n", "w", "w", "now() - interval '20 days'"];
  const [later, email] = ["now() + interval '6 days'", "'user-' || n || '@example.com'"];
  const nameOf = (project: string) =>
    `CASE ${project} % 2 WHEN 1 THEN 'acme/project-' ELSE 'package-' END || ${project}`;
  const turn = `((n - 1) / ${count})`;
  // A workspace follows a run of projects that overlaps the next one's.
  const followed = `((w - 1) * ${PROJECTS_EACH} + ${turn}) % ${projects} + 1`;
  const used = `((w - 1) * ${PROJECTS_EACH} + ${turn} * 2) % ${projects} + 2`;
  const [project, minor] = [`((n - 1) % ${projects} + 1)`, `((n - 1) / ${projects})`];
  const [tag, slack] = [
    `CASE n % 2 WHEN 1 THEN 'v' ELSE '' END || '1.' || ${minor} || '.0'`,
    `${addresses} + w`,
  ];
  const following = { status: "'active'", confirmedAt: createdAt };
  const listed = { stackId: "w", source: "'npm'", key: nameOf(`(${used})`), name: nameOf(`(${used})`) };
  const sent = { status: "'sent'", createdAt, settledAt: createdAt };
  // prettier-ignore
  return [
    ["User", count, { id, email, isOperator: "n = 1", createdAt }],
    ["Account", count, { provider: "'github'", providerUserId: "n", userId }],
    ["Session", 20 * count, { id: "lpad(n::text, 32, '0')::uuid", userId, expiresAt: later }],
    ["SignInLink", 20 * count, { tokenHash: hashOf("a"), email, expiresAt: later }],
    ["Workspace", count, { id, name: "'Team ' || n", personal: "true", newsletters: "true", createdAt }],
    ["Member", count, { workspaceId, userId, role: "'owner'" }],
    ["ReadMark", 20 * count, { userId, workspaceId, releaseId: followed, read: "true" }],
    ["Invitation", 10 * count, { id, workspaceId, email: `'new-' || ${email}`, role: "'member'", tokenHash: hashOf("b"), expiresAt: later }],
    ["ApiKey", 5 * count, { id, workspaceId, userId, name: "'CI'", keyHash: hashOf("k"), hint: "'abcd'", createdAt }],
    ["Import", 5 * count, { id, workspaceId, request: `'{"label": "Stars"}'`, total: "0", createdAt, finishedAt: "now()" }],
    ["ChatInstall", count, { id, workspaceId, channel: "'slack'", teamId: "'TEAM' || n", name: "'Team'", defaultTarget: "'ROOM' || n" }],
    ["Project", projects, { id, source: "CASE n % 2 WHEN 1 THEN 'github' ELSE 'npm' END", key: nameOf("n"), name: nameOf("n"), url: "'https://example.com/' || n",
      latestTag: "CASE n % 2 WHEN 1 THEN 'v1.9.0' ELSE '1.9.0' END", lastReleaseAt: "now() - interval '1 day'", followedSince: createdAt, baselined: "true", checkedAt: "now()", dueAt: later }],
    ["Release", 10 * projects, { id, projectId: project, tag, url: "'https://example.com/' || n", notes: "'## Fixes' || repeat(E'\\n- Mend ' || md5(n::text), 4)", bump: "'minor'",
      publishedAt: `now() - (10 - ${minor}) * interval '1 day' - (n * 7919::bigint) % 86400 * interval '1 s'`, words: "('fixes mend w' || n)::tsvector" }],
    ["Event", `"Release" WHERE id > ${7 * projects} OR id = 1`, { id: "id", projectId: `"projectId"`, kind: "'released'", subject: "tag", at: `"publishedAt"`, releaseId: "id" }],
    ["Enrichment", `"Event"`, { releaseId: "id", repository: "'github:acme/project'", state: "'ready'", told: "true", createdAt }],
    ["Address", addresses, { id, email, allowanceFullAt: "'epoch'", suppressedAt: `CASE WHEN ${turn} = 99 THEN now() END`, suppressedFor: `CASE WHEN ${turn} = 99 THEN 'It bounced.' END` }],
    ["Destination", addresses, { id, channel: "'email'", target: email, addressId: "n", workspaceId: "CASE WHEN n = w THEN w END", verifiedAt: createdAt }],
    ["Destination", count, { id: slack, channel: "'slack'", target: "'ROOM' || n", label: "'#releases'", own: "false", workspaceId, installId: "w", verifiedAt: createdAt }],
    ["Destination", count, { id: `${count} + ${slack}`, channel: "'inbox'", target: "''", own: "false", workspaceId, verifiedAt: createdAt }],
    ["Subscription", 30 * count, { projectId: followed, destinationId: "w", ...following }],
    ["Subscription", 10 * count, { projectId: followed, destinationId: slack, rule: `'{"bump": "minor"}'`, ...following }],
    ["Subscription", addresses - count, { projectId: project, destinationId: `${count} + n`, ...following, status: `(CASE ${turn} % 9 WHEN 7 THEN 'pending' WHEN 8 THEN 'ended' ELSE 'active' END)::"SubscriptionStatus"` }],
    ["Confirmation", `(SELECT id AS n, status FROM "Subscription") each`, { tokenHash: hashOf("c"), subscriptionId: "n", rule: "'{}'", createdAt: "now()", used: "status <> 'pending'" }],
    ["UnsubscribeToken", `(SELECT id AS n FROM "Subscription") each`, { tokenHash: hashOf("d"), subscriptionId: "n" }],
    ["DigestLink", 20 * count, { tokenHash: hashOf("e"), destinationId: "w", subscriptionIds: "ARRAY[n]", createdAt }],
    ["Stack", count, { id, workspaceId, name: "'Shop'", pace: "'{}'", createdAt, syncedAt: createdAt, syncedBy: "'upload'", advisoriesCheckedAt: "now()", advisoriesUpTo: `${100 * count}` }],
    ["Subscription", count, { stackId: "w", destinationId: "w", ...following }],
    ["Dependency", 100 * count, { id, ...listed, version: "'1.2.0'", direct: `${turn} < 20`, floating: "false", heard: `${turn} < 20`, since: createdAt, lookUp: "'found'", projectId: used,
      latest: "'1.9.0'", bump: "'minor'", versionsBehind: "7", daysBehind: "7" }],
    ["Finding", 30 * count, { id, ...listed, kind: "'withdrawn'", subject: "'1.2.0'", versions: "'{1.2.0}'", ranges: `'{""}'`, detail: `'{"kind": "withdrawn"}'`, createdAt }],
    ["Topic", count, { id, workspaceId, name: "'News ' || n", signUp: "true", archive: "true", projectId: followed, createdAt }],
    ["Reader", addresses, { id, topicId: "w", destinationId: "n", email, status: "'active'", createdAt }],
    ["ReaderRequest", 20 * count, { tokenHash: hashOf("f"), topicId: "w", destinationId: "n", deliveryKey: "n", createdAt: "now()" }],
    ["ReaderImport", 5 * count, { id, topicId: "w", createdAt, finishedAt: "now()" }],
    ["Post", 20 * count, { id, topicId: "w", authorId: "w", title: "'Issue ' || n", content: "repeat('Some **news**. ', 50)", status: "'sent'", recipients: `${READERS_EACH}`, createdAt, scheduledAt: createdAt, startedAt: createdAt, finishedAt: createdAt }],
    ["PostCount", 20 * count, { postId: "n", hour: createdAt, outcome: "'sent'", count: `${READERS_EACH}` }],
    ["ArchiveCount", 20 * count, { postId: "n", day: "current_date", views: "3", timed: "1", seconds: "40" }],
    // The newest release waits for a digest at every other address.
    ["Delivery", `"Subscription" subscription JOIN "Destination" destination ON destination.id = "destinationId" JOIN "Event" event USING ("projectId"),
      LATERAL (SELECT "workspaceId" IS NULL AND event.id > ${9 * projects} AS waits) timing
      WHERE status = 'active' AND ("workspaceId" IS NOT NULL OR waits AND destination.id % 2 = 0) ORDER BY event.id, subscription.id`,
      { destinationId: "destination.id", workspaceId: `"workspaceId"`, key: "event.id", channel: "channel", kind: "'event'", subscriptionId: "subscription.id", eventId: "event.id", createdAt: "at",
        status: `(CASE WHEN waits THEN 'queued' ELSE 'sent' END)::"DeliveryStatus"`, settledAt: "CASE WHEN NOT waits THEN at END",
        dueAt: `CASE WHEN waits THEN ${later} END`, plannedAt: `CASE WHEN waits THEN ${later} END`, digest: `CASE WHEN waits THEN 'week'::"DigestKind" END` }],
    ["Delivery", addresses, { destinationId: "n", key: "'post:' || w", channel: "'email'", kind: "'post'", postId: "w", providerId: "'mail-' || n", ...sent }],
    ["Job", count, { kind: "'advisories'", key: "n", dueAt: later }],
    ["Job", count, { kind: "'post'", key: `${19 * count} + n`, dueAt: later }],
    ["Job", 20 * count, { kind: "'amend'", key: "n", dueAt: later }],
    ["Throttle", 20 * count, { key: "'client:' || n", fullAt: later }],
  ];
}

export async function fill({ query }: Rig, workspaces: number) {
  for (const [table, rows, columns] of tablesOf(workspaces)) {
    const names = Object.keys(columns).map((name) => `"${name}"`);
    const numbered = `generate_series(1, ${rows}) n, LATERAL (SELECT (n - 1) % ${workspaces} + 1 AS w) owner`;
    // As a replica it checks no foreign keys, which would be most of the time.
    await query(`SET session_replication_role = replica; SET timezone = 'UTC';
      INSERT INTO "${table}" (${names}) SELECT ${Object.values(columns)} FROM ${typeof rows === "string" ? rows : numbered}`);
    if (columns.id && !["Session", "Topic"].includes(table))
      await query(`SELECT setval(pg_get_serial_sequence('"${table}"', 'id'), MAX(id)) FROM "${table}"`);
  }
  await query("VACUUM ANALYZE");
}
