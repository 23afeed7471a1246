import { gzipSync } from "node:zlib";
import { createMember } from "@/e2e/support/members";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { figure, heading, median, seconds } from "./report";
import { AUTH_SECRET, withRig, type Rig } from "./rig";

type Member = Awaited<ReturnType<typeof createMember>>;

const PAGES = [
  "inbox",
  "inbox?unread=true",
  "inbox?bump=major",
  "inbox?q=deadlock",
  "inbox?q=nothing-matches-this",
  "following",
  "following?q=project-4",
  "destinations",
  "deliveries",
  "deliveries?status=failed",
  "settings",
  "settings/members",
  "settings/api-keys",
  "account",
  "operator",
  "operator/suppressed",
  "operator/settings",
];

/** Projects with a release every ten days, the newest fifth of which were mailed. */
async function fill({ query }: Rig, { workspaceId, emailId }: Member, projects: number, releases: number) {
  const mine = `project.key LIKE 'team-${workspaceId}/%'`;
  await query(`
    INSERT INTO "Project" (source, key, name, url, "latestTag", "lastReleaseAt", "followedSince", "checkedAt", "dueAt", baselined)
    SELECT 'github', name, name, 'https://github.com/' || name, 'v1.${releases}.0', now() - n * interval '170 s', now() - interval '200 days', now(), now() + interval '1 day', true
    FROM generate_series(1, ${projects}) n, LATERAL (SELECT 'team-${workspaceId}/project-' || n AS name) named`);
  await query(`
    INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
    SELECT id, ${emailId}, 'active', "followedSince" FROM "Project" project WHERE ${mine}`);
  await query(`
    INSERT INTO "Release" ("projectId", tag, title, notes, url, bump, "publishedAt")
    SELECT id, 'v1.' || n || '.0', 'Release ' || n, '## Fixes' || repeat(E'\\n- Mend the case ' || md5(id || '.' || n), 4)
        || CASE WHEN (id + n) % 50 = 0 THEN E'\\n- Avoid a deadlock' ELSE '' END,
      url, (CASE WHEN (id * 7 + n) % 40 = 0 THEN 'major' WHEN n % 4 = 0 THEN 'minor' ELSE 'patch' END)::"Bump",
      "lastReleaseAt" - (${releases} - n) * interval '10 days' AS at
    FROM "Project" project, generate_series(1, ${releases}) n WHERE ${mine} ORDER BY at`);
  await query(`
    WITH event AS (
      INSERT INTO "Event" ("projectId", kind, subject, at, "releaseId")
      SELECT project.id, 'released', tag, "publishedAt", release.id FROM "Release" release JOIN "Project" project ON project.id = "projectId"
      WHERE ${mine} AND "publishedAt" > "followedSince" RETURNING *
    )
    INSERT INTO "Delivery" ("destinationId", "workspaceId", key, channel, kind, "subscriptionId", "eventId", status, "createdAt", "settledAt")
    SELECT ${emailId}, ${workspaceId}, event.id, 'email', 'event', subscription.id, event.id,
      (CASE WHEN event.id % 500 = 0 THEN 'failed' ELSE 'sent' END)::"DeliveryStatus", at, at
    FROM event JOIN "Subscription" subscription USING ("projectId") ORDER BY at`);
  await query("VACUUM ANALYZE");
}

async function scriptWeight(url: string) {
  const sources = (await (await fetch(url)).text()).matchAll(/<script(?![^>]*noModule)[^>]* src="([^"]+)"/gi);
  const scripts = await Promise.all(
    [...sources].map(async ([, path]) => (await fetch(url + path)).arrayBuffer()),
  );
  return scripts.reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
}

export const dashboard = () =>
  withRig(async (rig) => {
    heading("The dashboard: 5,000 projects and 500,000 releases, against 3 projects and 9 releases");
    const product = await rig.start();
    configure({ DATABASE_URL: rig.databaseUrl, AUTH_SECRET, BASE_URL: product.url });
    const small = await createMember("small@example.com", { isOperator: true });
    const large = await createMember("large@example.com", { isOperator: true });
    await db().$disconnect();

    /** The p95 of each page for one member, in ms. */
    async function timePages({ workspaceId, cookie }: Member) {
      const times = PAGES.map((): number[] => []);
      // The first rounds warm up.
      for (let round = -15; round < 60; round++) {
        for (const [index, page] of PAGES.entries()) {
          const time = await seconds(async () => {
            const headers = { cookie: `${cookie.name}=${cookie.value}`, "accept-encoding": "identity" };
            const response = await fetch(`${product.url}/dashboard/${workspaceId}/${page}`, {
              headers,
              redirect: "error",
            });
            if (!response.ok) throw new Error(`${page} answered ${response.status}.`);
            await response.text();
          });
          if (round >= 0) times[index]!.push(time * 1000);
        }
      }
      return times.map((each) => ({ p95: each.toSorted((a, b) => a - b)[56]!, median: median(each) }));
    }

    await fill(rig, small, 3, 3);
    const nearEmpty = await timePages(small);
    await fill(rig, large, 5000, 100);
    const full = await timePages(large);
    PAGES.forEach((page, index) => {
      figure(`${page}: p95`, full[index]!.p95, "ms", { atMost: 150 });
      figure(
        "  median, against the near-empty account's",
        full[index]!.median / nearEmpty[index]!.median,
        "times",
        { atMost: 2 },
      );
    });
    figure(
      "the small account's slowest p95 in the full database",
      Math.max(...(await timePages(small)).map(({ p95 }) => p95)),
      "ms",
      { atMost: 150 },
    );
    figure("the public page's JavaScript, gzipped", await scriptWeight(product.url), "KB", { atMost: 175 });
  });
