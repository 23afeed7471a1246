import { LOGGED_KINDS } from "@/lib/delivery-log/ledger";
import { loadDeliveries } from "@/lib/delivery-log/load-deliveries";
import { readersOfWorkspace } from "@/lib/newsletters/readers/export-readers";
import { listOwnNewsletters } from "@/lib/newsletters/readers/own-newsletters";
import { chunksById, jsonPieces, mapChunks } from "@/lib/platform/chunks";
import { HOUR, now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { dependenciesAfter, findingsAfter, stacksAfter } from "@/lib/stacks/export-stacks";
import { requireUser } from "./access";
import { throttleActor, type Actor } from "./actor";
import { viewAccount } from "./profile";

const EXPORTS = { count: 10, per: HOUR };
const CHUNK = 1000;

const jsonArray = <Row extends { id: number | bigint }>(read: (after: number) => Promise<Row[]>) =>
  jsonPieces(mapChunks(chunksById(read), (row) => ({ ...row, id: Number(row.id) })));

const chunk = { orderBy: { id: "asc" }, take: CHUNK } as const;

// Every field is named, so that a secret added to a table later stays out.
const listsOf = (workspaceId: number) => ({
  destinations: jsonArray((gt) =>
    db().destination.findMany({
      where: { workspaceId, id: { gt } },
      select: { id: true, channel: true, target: true, label: true, verifiedAt: true, pace: true },
      ...chunk,
    }),
  ),
  subscriptions: jsonArray((gt) =>
    db().subscription.findMany({
      where: { destination: { workspaceId }, id: { gt } },
      select: {
        id: true,
        project: { select: { source: true, name: true, url: true } },
        stackId: true,
        destinationId: true,
        status: true,
        rule: true,
        confirmedAt: true,
        endedAt: true,
      },
      ...chunk,
    }),
  ),
  stacks: jsonArray((gt) => stacksAfter(workspaceId, gt)),
  dependencies: jsonArray((gt) => dependenciesAfter(workspaceId, gt)),
  findings: jsonArray((gt) => findingsAfter(workspaceId, gt)),
  imports: jsonArray((gt) =>
    db().import.findMany({
      where: { workspaceId, id: { gt } },
      select: {
        id: true,
        request: true,
        added: true,
        changed: true,
        already: true,
        failures: true,
        createdAt: true,
        finishedAt: true,
      },
      ...chunk,
      take: 10,
    }),
  ),
  topics: jsonArray((gt) =>
    db().topic.findMany({
      where: { workspaceId, id: { gt } },
      select: { id: true, name: true, description: true, signUp: true, archive: true, createdAt: true },
      ...chunk,
    }),
  ),
  posts: jsonArray((gt) =>
    db().post.findMany({
      where: { topic: { workspaceId }, id: { gt } },
      select: {
        id: true,
        topicId: true,
        title: true,
        content: true,
        format: true,
        status: true,
        seriesId: true,
        localTime: true,
        timeZone: true,
        repeat: true,
        roundUp: true,
        startedAt: true,
        recipients: true,
        projects: { select: { project: { select: { source: true, name: true } } } },
      },
      ...chunk,
      take: 50,
    }),
  ),
  subscribers: jsonPieces(readersOfWorkspace(workspaceId)),
  deliveries: jsonArray(async (after) => {
    const ids = sql`
      SELECT id FROM "Delivery" WHERE "workspaceId" = ${workspaceId} AND id > ${after}
        AND kind = ANY(${LOGGED_KINDS}::"DeliveryKind"[]) ORDER BY id LIMIT ${CHUNK}`;
    return (await loadDeliveries(workspaceId, ids)).reverse();
  }),
});

const workspacesOf = (userId: number) =>
  db().workspace.findMany({
    where: { members: { some: { userId } } },
    select: {
      id: true,
      name: true,
      personal: true,
      createdAt: true,
      chatInstalls: { select: { channel: true, teamId: true, name: true } },
      members: { select: { role: true, user: { select: { id: true, email: true, name: true } } } },
      // Only owners see a workspace's keys.
      apiKeys: {
        where: { OR: [{ userId }, { workspace: { members: { some: { userId, role: "owner" } } } }] },
        select: { name: true, createdAt: true, lastUsedAt: true },
      },
    },
    orderBy: { id: "asc" },
  });

/** An object as JSON, left open for more fields. */
const opened = (fields: object) => JSON.stringify(fields).slice(0, -1);

async function* pieces(head: object, workspaces: { id: number }[]) {
  yield `${opened(head)},\n"workspaces":[`;
  for (const [index, workspace] of workspaces.entries()) {
    yield `${index ? "," : ""}\n${opened(workspace)}`;
    for (const [name, list] of Object.entries(listsOf(workspace.id))) {
      yield `,\n"${name}":`;
      yield* list;
    }
    yield "}";
  }
  yield "]}\n";
}

/** The pieces of one JSON document with everything that the user can see, so that no account is too large for it. */
export async function exportAccount(actor: Actor) {
  const { userId } = requireUser(actor);
  await throttleActor(actor, "export", EXPORTS);
  const signsInWith = await db().account.findMany({
    where: { userId },
    select: { provider: true, providerUserId: true },
  });
  const user = {
    ...(await viewAccount(actor)),
    signsInWith,
    newsletters: (await listOwnNewsletters(actor)).items,
  };
  return pieces({ exportedAt: now(), user }, await workspacesOf(userId));
}
