import { createMember } from "@/e2e/support/members";
import type { ImportView } from "@/lib/following/imports/view-imports";
import { ago, DAY, sleep } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { scanAll } from "./projects";
import { figure, heading, seconds } from "./report";
import { LATENCY_MODELS, withRig, type Rig } from "./rig";

const STARS = 1000;
const AUTH_SECRET = "a secret for the benchmark";

function addStars({ github }: Rig) {
  const repos = Array.from({ length: STARS }, (_, index) => {
    const repo = github.addRepo(`owner-${index % 97}/project-${index}`);
    for (let minor = 0, count = 1 + ((index * 7) % 24); minor < count; minor++)
      repo.release(`v1.${minor}.0`, { publishedAt: ago((count - minor) * 9 * DAY) });
    return repo;
  });
  github.addUser("stargazer", repos);
}

/** A user with an API key, made straight in the rig's database. */
export async function addMember({ databaseUrl }: Rig) {
  configure({ DATABASE_URL: databaseUrl, AUTH_SECRET });
  const member = await createMember();
  await db().$disconnect();
  forgetSingletons("db", "pool");
  return member;
}

export const stars = () =>
  withRig(async (rig) => {
    heading("Import 1,000 stars, at a flat 50 ms");
    addStars(rig);
    rig.github.latency = LATENCY_MODELS["a flat 50 ms"];
    const product = await rig.start({ AUTH_SECRET });
    const { workspaceId, apiKey } = await addMember(rig);

    async function call(path: string, body?: object) {
      const response = await fetch(`${product.url}/api/v1/workspaces/${workspaceId}/imports${path}`, {
        method: body ? "POST" : "GET",
        headers: { "x-api-key": apiKey },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as ImportView;
    }

    let report = await call("", { owner: "stargazer", list: "stars" });
    const time = await seconds(async () => {
      while (!report.finishedAt) {
        await Promise.all([product.tick(), sleep(100)]);
        report = await call(`/${report.id}`);
      }
    });
    await product.tick();
    const [{ baselined }] = await rig.query(
      'SELECT COUNT(*)::int AS baselined FROM "Project" WHERE baselined',
    );
    const requests = rig.github.requests.length;
    figure("time", time, "s");
    figure("followed, with a baseline", Math.min(report.added, baselined), "", { atLeast: STARS });
    figure("requests, with each project's first check", requests, "", { atMost: 59 });

    await scanAll(product, STARS);
    figure("requests for each later round of checks", rig.github.requests.length - requests, "");
    figure("mails", rig.resend.mails.length, "", { atMost: 0 });
  });
