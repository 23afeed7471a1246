import { MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { speedUp } from "./fast-clock.mjs";
import { seedProjects } from "./projects";
import { figure, heading, median } from "./report";
import { LATENCY_MODELS, withRig, type Rig } from "./rig";

// The product's own work is not sped up, so it weighs this many times what it does in life.
const SPEED = 10;

/** Runs the product on its internal timer, with everything due, while the clock runs fast. */
async function simulate(rig: Rig, latency: Rig["github"]["latency"], during: () => Promise<void>) {
  // The stand-in waits, and logs how long it took, in real time.
  rig.github.latency = { base: latency.base / SPEED, perRepository: latency.perRepository / SPEED };
  const clock = { from: Date.now(), speed: SPEED };
  const preload = new URL("fast-clock.mjs", import.meta.url).href;
  const slowDown = speedUp(clock.from, clock.speed);
  try {
    const product = await rig.start({
      SCHEDULER: "internal",
      NODE_OPTIONS: `--import ${preload}`,
      FAST_CLOCK: JSON.stringify(clock),
    });
    await rig.query('UPDATE "Project" SET "dueAt" = $1', [new Date().toISOString()]);
    await during();
    await product.stop();
  } finally {
    slowDown();
  }
}

export async function freshness() {
  for (const [model, latency] of Object.entries(LATENCY_MODELS)) {
    heading(`From publication to mail: 1,000 repositories, internal timer, at ${model}`);
    await withRig(async (rig) => {
      const repos = await seedProjects(rig, 1000);
      const published = new Map<string, number>();
      await simulate(rig, latency, async () => {
        await sleep(MINUTE);
        // Over eight minutes, which is four whole rounds of checks.
        for (let n = 0; n < 160; n++) {
          const repo = repos[(n * 389) % repos.length]!;
          repo.release("v9.0.0", { body: "The notes." });
          published.set(`/${repo.fullName}/releases/tag/v9.0.0`, Date.now());
          await sleep(3 * SECOND);
        }
        await sleep(3 * MINUTE);
      });
      // By its link, as releases that are found together can share one summary.
      const waits = [...published].flatMap(([link, publishedAt]) => {
        const mail = rig.resend.mails.find(({ text }) => text?.includes(link));
        return mail ? (mail.at - publishedAt) / SECOND : [];
      });
      figure("releases not told", published.size - waits.length, "", { atMost: 0 });
      figure("median wait", median(waits), "s", { atMost: 75 });
      figure("longest wait", Math.max(...waits), "s");
    });
  }
}

export async function tenThousand() {
  const DURATION = 30 * MINUTE;
  for (const [model, latency] of Object.entries(LATENCY_MODELS)) {
    heading(`10,000 repositories on one token for 30 minutes, at ${model}`);
    await withRig(async (rig) => {
      const repos = await seedProjects(rig, 10_000);
      let [start, end] = [0, 0];
      await simulate(rig, latency, async () => {
        start = Date.now();
        await sleep(DURATION);
        end = Date.now();
      });

      const { requests } = rig.github;
      const lastCheck = new Map(repos.map((repo) => [repo.fullName, start]));
      const gaps: number[] = [];
      for (const { names, at } of [
        ...requests.filter(({ status }) => status === 200),
        { names: [...lastCheck.keys()], at: end },
      ]) {
        for (const name of names) {
          gaps.push(at - lastCheck.get(name)!);
          lastCheck.set(name, at);
        }
      }
      const total = (field: "points" | "ms", some = requests) =>
        some.reduce((sum, request) => sum + request[field], 0);
      const minuteFrom = (from: number) => requests.filter(({ at }) => at >= from && at < from + MINUTE);
      figure("longest wait for a check", gaps.reduce((a, b) => Math.max(a, b)) / MINUTE, "min", {
        atMost: 10,
      });
      figure("median wait between checks", median(gaps) / MINUTE, "min");
      figure("share of the hourly quota, at this rate", (total("points") * 2 * 100) / 5000, "%", {
        atMost: 50,
      });
      figure(
        "GitHub's time in the busiest minute",
        Math.max(...requests.map(({ at }) => total("ms", minuteFrom(at)) * SPEED)) / SECOND,
        "s",
        { atMost: 30 },
      );
    });
  }
}
