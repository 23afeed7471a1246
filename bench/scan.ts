import { freshAllowance, scanAll, seedProjects } from "./projects";
import { figure, heading, median, seconds } from "./report";
import { LATENCY_MODELS, peakMemory, withRig, type Rig } from "./rig";

/** What the peers do: one request for each repository, one after another. */
async function serialLoop({ github }: Rig, names: string[]) {
  for (const name of names) {
    const headers = { authorization: "Bearer test-token" };
    await (await fetch(`${github.url}/repos/${name}/releases/latest`, { headers })).json();
  }
}

export const scan = () =>
  withRig(async (rig) => {
    const names = (await seedProjects(rig, 1000)).map((repo) => repo.fullName);
    for (const [model, latency] of Object.entries(LATENCY_MODELS)) {
      heading(`Scan 1,000 unchanged repositories, at ${model}`);
      rig.github.latency = latency;
      const loop = await seconds(() => serialLoop(rig, names));
      figure("serial loop", loop, "s");

      for (const [concurrency, speedUp] of [
        ["1", 35],
        ["4", 130],
      ] as const) {
        const product = await rig.start({ GITHUB_CONCURRENCY: concurrency });
        const runs = [];
        for (let run = 0; run < (latency.perRepository ? 3 : 7); run++) {
          await freshAllowance(rig);
          runs.push({
            time: await seconds(() => scanAll(product, names.length)),
            requests: rig.github.requests.length,
          });
        }
        const time = median(runs.map((run) => run.time));
        figure(`GITHUB_CONCURRENCY=${concurrency}: first scan after a start`, runs[0]!.time, "s");
        figure("  median scan", time, "s");
        figure(
          "  faster than the loop",
          loop / time,
          "times",
          latency.perRepository ? undefined : { atLeast: speedUp },
        );
        figure("  requests, at most", Math.max(...runs.map((run) => run.requests)), "", { atMost: 25 });
      }
    }
  });

// With no latency, because GitHub's time allowance would otherwise be all that is measured.
function scanAtSize(count: number) {
  return withRig(async (rig) => {
    await seedProjects(rig, count, () => 2);
    const product = await rig.start({ SCAN_INTERVAL: "24h" });
    const times = [];
    for (let run = 0; run < 3; run++) {
      await freshAllowance(rig);
      times.push(await seconds(() => scanAll(product, count, () => freshAllowance(rig))));
    }
    const result = { each: (median(times) / count) * 1000, memory: peakMemory(product) };
    figure(`${count.toLocaleString("en")} projects: time for each`, result.each, "ms");
    figure("  peak memory", result.memory, "MB");
    return result;
  });
}

export async function scale() {
  heading("Scan at scale, with no latency");
  const [small, large] = [await scanAtSize(10_000), await scanAtSize(100_000)];
  figure("time for each at 100,000, against 10,000", large.each / small.each, "times", { atMost: 1.2 });
  figure("memory, likewise", large.memory / small.memory, "times", { atMost: 1.2 });
}
