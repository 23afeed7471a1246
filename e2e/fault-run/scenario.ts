// What is published. What is owed for it is noted here at the same time, and never read from the ledger.
import { makeLockfile } from "../support/lockfiles";
import type { Product } from "../support/product";
import type { Random } from "../support/random";
import { addAudience, PACKAGES, REPOSITORIES, type Audience } from "./audience";
import { watchMail, type Recipient } from "./recipients";
import { until, type Stage } from "./stage";

export interface Owed {
  news: string;
  kind: "alert" | "newsletter";
  to: Recipient[];
}

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, n) => make(n));

export async function setUpScenario(
  stage: Stage,
  site: Product,
  size: Audience & { waves: number },
  random: Random,
) {
  const { github, npm, osv, query } = stage;
  const releasers = [
    ...REPOSITORIES.map((name) => github.addRepo(name)).map(
      (repo) => (tag: string) => repo.release(tag, { body: "The notes." }),
    ),
    ...PACKAGES.map((name) => npm.addPackage(name)).map((made) => (version: string) => made.publish(version)),
  ];
  const flawed = times(size.waves, (wave) => `flawed-${wave}`);
  for (const release of releasers) release("1.0.0");
  for (const name of flawed) npm.addPackage(name).publish("1.0.0");

  const { topic, member, roomsByProject, stackRooms } = await addAudience(stage, size, random);
  const atAddress = watchMail(stage);
  const readers = times(size.readers, (n) => atAddress(`reader-${n + 1}@example.com`));
  const ofStack = [atAddress(member.user.email!), ...stackRooms];

  async function post(path: string, key: string, body: object) {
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

    /** As far as digests, the stack's next check and each room's hourly allowance go. */
    async passDay() {
      const now = new Date().toISOString();
      await query(`DELETE FROM "Throttle" WHERE key LIKE 'target:%'`);
      await query(`UPDATE "Job" SET "dueAt" = $1 WHERE kind = 'advisories' AND "leaseToken" IS NULL`, [now]);
      await query(
        `UPDATE "Delivery" SET "dueAt" = $1, "plannedAt" = $1 WHERE "dueAt" > $1 AND "plannedAt" > $1`,
        [now],
      );
    },
  };
}
