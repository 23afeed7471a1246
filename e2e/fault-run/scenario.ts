// Who follows what, and what is published. What is owed is noted here as it is published, and never read from the ledger.
import pLimit from "p-limit";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { makeLockfile } from "../support/lockfiles";
import { createMember } from "../support/members";
import type { Product } from "../support/product";
import { followAll } from "../support/projects";
import type { Random } from "../support/random";
import { addReaders, addTopic } from "../support/readers";
import { addSubscribers } from "../support/subscribers";
import { until, type Installation } from "./installation";
import { CHAT_CHANNELS, openChats, watchMail, type Recipient } from "./recipients";

export interface Audience {
  /** Addresses that follow every project. Every third has a daily digest. */
  followers: number;
  /** Of the newsletter. The followers are among them. */
  readers: number;
  /** On each channel but mail. Each follows a repository and a package. */
  rooms: number;
}

export interface Owed {
  news: string;
  kind: "alert" | "newsletter";
  to: Recipient[];
}

const REPOSITORIES = ["acme/a", "acme/b", "acme/c"];
const PACKAGES = ["lib-a", "lib-b", "lib-c"];
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, n) => make(n));

/** This process has one set of settings and one database client, and two runs may be setting up. */
const inTurn = pLimit(1);

async function addPeople(installation: Installation, audience: Audience, random: Random) {
  const { DATABASE_URL: url } = installation.settings;
  await followAll(url, "github", REPOSITORIES, "first@example.com");
  await followAll(url, "npm", PACKAGES, "second@example.com");
  await db().destination.deleteMany();
  const projects = await db().project.findMany({ orderBy: { id: "asc" } });
  for (const { key } of projects) await addSubscribers(url, key, audience.followers);
  await db().$executeRaw`
    UPDATE "Destination" SET pace = '{"every": "day", "at": "09:00", "timeZone": "UTC"}' WHERE id % 3 = 0`;
  const topic = await addTopic();
  await addReaders(topic.id, audience.readers);

  const member = await createMember();
  const addRoom = await openChats(installation, member.workspaceId);
  const roomsByProject = projects.map((): Recipient[] => []);
  const stackRooms = [];
  for (const channel of audience.rooms ? CHAT_CHANNELS : []) {
    // ntfy takes only a message every five seconds from one sender.
    for (let left = Math.min(audience.rooms, channel === "ntfy" ? 2 : Infinity); left > 0; left--) {
      const room = await addRoom(channel);
      for (const index of [random(REPOSITORIES.length), REPOSITORIES.length + random(PACKAGES.length)]) {
        const { id: projectId, followedSince: confirmedAt } = projects[index]!;
        await db().subscription.create({
          data: { projectId, destinationId: room.id, status: "active", confirmedAt },
        });
        roomsByProject[index]!.push(room);
      }
    }
    stackRooms.push(await addRoom(channel));
  }
  return { topic, member, roomsByProject, stackRooms };
}

export async function setUpScenario(
  installation: Installation,
  site: Product,
  size: Audience & { waves: number },
  random: Random,
) {
  const { github, npm, osv, query } = installation;
  const releasers = [
    ...REPOSITORIES.map((name) => github.addRepo(name)).map(
      (repo) => (tag: string) => repo.release(tag, { body: "The notes." }),
    ),
    ...PACKAGES.map((name) => npm.addPackage(name)).map((made) => (version: string) => made.publish(version)),
  ];
  const flawed = times(size.waves, (wave) => `flawed-${wave}`);
  for (const release of releasers) release("1.0.0");
  for (const name of flawed) npm.addPackage(name).publish("1.0.0");

  const { topic, member, roomsByProject, stackRooms } = await inTurn(() => {
    configure({ ...installation.settings, BASE_URL: "" });
    return addPeople(installation, size, random).finally(async () => {
      await db().$disconnect();
      forgetSingletons("db", "pool");
    });
  });
  const atAddress = watchMail(installation);
  const readers = times(size.readers, (n) => atAddress(`reader-${n + 1}@example.com`));
  const ofStack = [atAddress(member.user.email!), ...stackRooms];

  async function post(path: string, key: string, body?: object) {
    const response = await fetch(`${site.url}/api/v1/${path}`, {
      method: "POST",
      headers: { "x-api-key": key },
      body: body instanceof Buffer ? new Uint8Array(body) : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  const stacks = `workspaces/${member.workspaceId}/stacks`;
  const destinationIds = [member.emailId, ...stackRooms.map(({ id }) => id)];
  const stack = await post(stacks, member.apiKey, { name: "Shop", destinationIds, pace: {} });
  const heard = PACKAGES.at(-1)!;
  const locked = [heard, ...flawed].map((name) => ({
    name,
    version: "1.0.0",
    direct: name === heard,
    integrity: "",
    needs: [],
  }));
  const { path, bytes } = makeLockfile("npm", locked);
  await post(`${stacks}/${stack.id}/sync?filename=${path}`, member.apiKey, bytes);
  const unready = `SELECT FROM "Project" WHERE NOT baselined UNION ALL SELECT FROM "Dependency" WHERE "lookUp" <> 'found'
    UNION ALL SELECT FROM "Stack" WHERE "advisoriesCheckedAt" IS NULL`;
  await until("every project has its baseline", async () => (await query(unready)).length === 0);

  const owed: Owed[] = [];
  return {
    owed,
    recipients: [...new Set([...readers, ...ofStack, ...roomsByProject.flat()])],

    /** A release of every project, and an advisory for the stack. */
    async publishWave(wave: number) {
      releasers.forEach((release, index) => {
        const news = `2.${wave}.${index}`;
        release(news);
        const stacked = index === releasers.length - 1 ? ofStack : [];
        owed.push({
          news,
          kind: "alert",
          to: [...readers.slice(0, size.followers), ...roomsByProject[index]!, ...stacked],
        });
      });
      osv.publish({ package: `npm:${flawed[wave]}`, severity: "HIGH" });
      owed.push({ news: flawed[wave]!, kind: "alert", to: ofStack });
      await post(`${stacks}/${stack.id}/check`, member.apiKey);
    },

    async publishIssue() {
      const news = `Issue ${owed.length}`;
      await post(`topics/${topic.id}/posts`, site.apiKey, {
        title: news,
        content: `Hi {{name}}, this is ${news}.`,
        send: "now",
      });
      owed.push({ news, kind: "newsletter", to: readers });
    },

    /** As far as digests and each room's hourly allowance go. */
    async passDay() {
      const now = new Date().toISOString();
      await query(`DELETE FROM "Throttle" WHERE key LIKE 'target:%'`);
      await query(
        `UPDATE "Delivery" SET "dueAt" = $1, "plannedAt" = $1 WHERE "dueAt" > $1 AND "plannedAt" > $1`,
        [now],
      );
    },
  };
}
