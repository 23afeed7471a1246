import ipaddr from "ipaddr.js";
import { MINUTE } from "@/lib/platform/clock";
import { config, isLoopback } from "@/lib/platform/config";
import { findSchedule, schedulePeriod, tickUrl } from "@/lib/platform/qstash";
import { counted } from "@/lib/utils/figures";
import { ok, problem, type Check } from "./finding";

function isPrivate(url: string) {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  if (ipaddr.isValid(host)) return ipaddr.process(host).range() !== "unicast";
  return isLoopback(host) || /^[^.]+$|\.(local|internal|lan)$/.test(host);
}

const qstashCheck: Check = {
  service: "QStash",
  mend: "Check QSTASH_TOKEN, and that QSTASH_URL is the region which issued it.",
  async run() {
    const { BASE_URL, QSTASH_URL } = config();
    // QStash's development server runs beside the site, and can reach it.
    if (isPrivate(BASE_URL) && !isPrivate(QSTASH_URL))
      return [problem(`QStash cannot reach ${BASE_URL}. Set BASE_URL to the site's public address.`)];
    const schedule = `${tickUrl()} every ${counted(schedulePeriod() / MINUTE, "minute")}`;
    const found = await findSchedule();
    if (found?.isPaused)
      return [problem("The schedule is paused, so nothing is checked. Resume it in QStash's console.")];
    return [
      ok("The token is valid."),
      found
        ? ok(`A schedule calls ${schedule}.`)
        : problem(
            `No schedule calls ${schedule}. Start or deploy Shipbell with these settings, which registers it.`,
          ),
    ];
  },
};

const ownSchedulerCheck: Check = {
  service: "Scheduler",
  mend: "Set CRON_SECRET, and send it as the bearer token.",
  async run() {
    const { SCHEDULER, CRON_SECRET } = config();
    if (SCHEDULER === "internal") return [ok("A timer runs in each process.")];
    return CRON_SECRET
      ? [ok(`Your scheduler must call ${tickUrl()}, unless a worker runs.`)]
      : [problem(`SCHEDULER is external, but the tick refuses every call. ${ownSchedulerCheck.mend}`)];
  },
};

export const schedulerCheck = () => (config().SCHEDULER === "qstash" ? qstashCheck : ownSchedulerCheck);
