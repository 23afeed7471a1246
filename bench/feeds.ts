import { signedInBy } from "@/e2e/support/members";
import type { ImportView } from "@/lib/following/imports/view-imports";
import { ago, DAY, MINUTE, sleep } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { figure, heading, median, seconds } from "./report";
import { LATENCY_MODELS, withRig, type Rig } from "./rig";
import { addMember } from "./stars";

const PROJECTS = 5000;
const RELEASES = 10;
const NOTES = "## Fixes\n- Mend a [case](docs/case.md) in `parse`, see #12\n".repeat(10);

/** The text of a watch list of new repositories. Half have a rule, and every tenth a rule that no other has. */
function addProjects({ github }: Rig) {
  const entries = Array.from({ length: PROJECTS }, (_, index) => {
    const name = `owner-${index % 97}/project-${index}`;
    const repo = github.addRepo(name);
    for (let age = RELEASES - 1, n = 0; age >= 0; age--, n++)
      repo.release(`v1.${n >> 1}.${n % 2}`, {
        publishedAt: ago(age * 9 * DAY + index * 2 * MINUTE),
        body: NOTES,
      });
    const rule = [
      `range: <${index + 2}`,
      "coolingDays: 3",
      "bump: minor",
      "bump: major",
      "prereleases: true",
    ][index % 10];
    return rule ? `  - name: ${name}\n    ${rule}\n` : `  - ${name}\n`;
  });
  return `Inbox only:\n${entries.join("")}`;
}

async function timeFeed(name: string, url: string, atMost: number) {
  const { headers } = await fetch(url);
  for (const [status, given] of [
    [200, undefined],
    [304, { "if-none-match": headers.get("etag")! }],
  ] as const) {
    const times = [];
    for (let round = 0; round < 30; round++) {
      const time = await seconds(async () => {
        const response = await fetch(url, { headers: given });
        if (response.status !== status) throw new Error(`${name} answered ${response.status}.`);
        await response.text();
      });
      times.push(time * 1000);
    }
    figure(`${name}, answered ${status}: median`, median(times), "ms", { atMost });
  }
}

export const feeds = () =>
  withRig(async (rig) => {
    heading(`A watch list of ${PROJECTS.toLocaleString("en")} projects and its feed, at a flat 50 ms`);
    const file = addProjects(rig);
    rig.github.latency = LATENCY_MODELS["a flat 50 ms"];
    const product = await rig.start();
    configure({ BASE_URL: product.url });
    const { workspaceId, cookie } = await addMember(rig);

    async function call(path: string, body?: string) {
      const response = await fetch(`${product.url}/api/v1/workspaces/${workspaceId}/${path}`, {
        method: body === undefined ? "GET" : "POST",
        headers: signedInBy(cookie),
        body,
      });
      if (!response.ok) throw new Error(await response.text());
      return response.text();
    }

    figure("preview", await seconds(() => call("watch-list/preview", file)), "s", { atMost: 2 });
    let report: ImportView = JSON.parse(await call("watch-list", file));
    const time = await seconds(async () => {
      while (!report.finishedAt) {
        await Promise.all([product.tick(), sleep(100)]);
        report = JSON.parse(await call(`imports/${report.id}`));
      }
    });
    figure("import", time, "s");
    figure("followed", report.added, "", { atLeast: PROJECTS });
    figure("requests", rig.github.requests.length, "");
    figure("export", await seconds(() => call("watch-list")), "s", { atMost: 1 });

    await rig.query(`UPDATE "Release" SET notes = $1 || id`, [NOTES]);
    await rig.query("VACUUM ANALYZE");
    await timeFeed("the workspace's feed", JSON.parse(await call("feed", "")).url, 150);
    await timeFeed("a project's feed", `${product.url}/feeds/projects/github/owner-1/project-1`, 30);
  });
