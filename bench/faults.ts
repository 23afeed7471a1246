import { runFaults, SEED, type Plan } from "@/e2e/fault-run";
import { SECOND } from "@/lib/platform/clock";
import { groupBy } from "@/lib/utils/group-by";
import { figure, heading, seconds } from "./report";

const PLANS: Plan[] = [
  {
    ...{ transport: "resend", followers: 1200, readers: 10_000, rooms: 25, siteWorks: false },
    ...{ workers: 4, waves: 10, waveTime: 16 * SECOND, issueEvery: 4, harsh: true },
    processFaults: {
      ...{ "killed while sending": 14, "killed while scanning": 3, "killed in a job": 3 },
      ...{ "frozen past its lease": 3, "crashed while sending": 3 },
    },
  },
  {
    ...{ transport: "smtp", followers: 60, readers: 500, rooms: 0, siteWorks: true },
    ...{ workers: 3, waves: 4, waveTime: 10 * SECOND, issueEvery: 1, harsh: false },
    processFaults: { "killed while sending": 6, "frozen past its lease": 1, "crashed while sending": 1 },
  },
];

export async function faults() {
  const totals = { owed: 0, strikes: 0, breaches: 0, problems: 0 };
  const time = await seconds(async () => {
    for (const plan of PLANS) {
      heading(`Faults under seed ${SEED}, with mail by ${plan.transport}`);
      const { tallies, strikes, problems } = await runFaults(plan);
      const countKinds = (some: typeof strikes) =>
        Object.fromEntries(
          [...groupBy(some, ({ kind }) => kind)].map(([kind, { length }]) => [kind, length]),
        );
      const ofProcesses = strikes.filter(({ kind }) => kind in plan.processFaults);
      const ofUpstreams = groupBy(
        strikes.filter((strike) => !ofProcesses.includes(strike)),
        ({ struck }) => struck,
      );
      for (const [kind, count] of Object.entries(countKinds(strikes)).sort()) figure(kind, count, "");
      console.table(Object.fromEntries([...ofUpstreams].map(([name, some]) => [name, countKinds(some)])));
      console.table(tallies);
      for (const problem of problems) console.log(`  ${problem}`);
      totals.strikes += strikes.length;
      totals.problems += problems.length;
      for (const { owed, lost, doubled } of Object.values(tallies)) {
        totals.owed += owed;
        totals.breaches += lost + doubled;
      }
    }
  });
  heading("Both together");
  figure("deliveries owed", totals.owed, "", { atLeast: 100_000 });
  figure("faults that struck work under way", totals.strikes, "", { atLeast: 200 });
  figure("lost or doubled", totals.breaches, "", { atMost: 0 });
  figure("problems listed above", totals.problems, "", { atMost: 0 });
  figure("time", time, "s", { atMost: 480 });
}
