import { backoff, HOUR, SECOND, sleep } from "@/lib/platform/clock";
import { log } from "@/lib/platform/log";
import { registerSchedule } from "@/lib/platform/qstash";

/** Answers whether the schedule is in place, or none is needed. */
export const ensureSchedule = () =>
  registerSchedule().then(
    () => true,
    (err: unknown) => {
      log().error(
        { err },
        "The QStash schedule could not be registered. Check QSTASH_URL, QSTASH_TOKEN and BASE_URL.",
      );
      return false;
    },
  );

export async function keepTryingToSchedule() {
  for (let failures = 1; !(await ensureSchedule()); failures++)
    await sleep(backoff(failures, 5 * SECOND, HOUR));
}
