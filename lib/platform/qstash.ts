import { hash } from "node:crypto";
import type { Client } from "@upstash/qstash";
import pTimeout from "p-timeout";
import { HOUR, MINUTE, SECOND } from "./clock";
import { config } from "./config";

/** How many further calls work on a backlog at once. */
export const PARALLEL_CALLS = 4;

const sdk = () => import("@upstash/qstash");

async function ask<T>(call: (client: Client) => Promise<T>) {
  const client = new (await sdk()).Client({
    baseUrl: config().QSTASH_URL,
    token: config().QSTASH_TOKEN,
    retry: { retries: 2 },
    enableTelemetry: false,
    devMode: false,
  });
  // The SDK has no timeout of its own.
  return pTimeout(call(client), { milliseconds: 10 * SECOND, message: "QStash did not answer." });
}

export const tickUrl = () => `${config().BASE_URL}/api/cron/tick`;

/** Tells this installation from others on the same QStash account. Ids may hold no colon. */
const installationId = () => `shipbell-${hash("sha256", config().BASE_URL).slice(0, 12)}`;

const PERIODS = [
  ...[1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 4, 6, 8, 12, 24].map((hours) => hours * HOUR),
];

/** The time between scheduled ticks: the first that cron keeps evenly and that is no shorter than SCAN_INTERVAL. */
export const schedulePeriod = () =>
  PERIODS.find((period) => period >= config().SCAN_INTERVAL) ?? PERIODS.at(-1)!;

function cronExpression() {
  const period = schedulePeriod();
  if (period < HOUR) return `*/${period / MINUTE} * * * *`;
  return period < 24 * HOUR ? `0 */${period / HOUR} * * *` : "0 0 * * *";
}

/** This installation's schedule, if QStash holds it as it should be. Throws when QStash cannot be asked. */
export async function findSchedule() {
  const schedules = await ask((client) => client.schedules.list());
  const own = schedules.find(({ scheduleId }) => scheduleId === installationId());
  return own?.cron === cronExpression() && own.destination === tickUrl() ? own : null;
}

/** Creates or corrects the schedule. One that is right is left alone, as writing it again can delay its next run. */
export async function registerSchedule() {
  if (config().SCHEDULER !== "qstash" || config().isPreview) return;
  if (await findSchedule().catch(() => null)) return;
  await ask((client) =>
    client.schedules.create({
      scheduleId: installationId(),
      destination: tickUrl(),
      cron: cronExpression(),
    }),
  );
}

/** Asks for one more tick. QStash drops a repeat of the same `name` for ten minutes. */
export async function publishTick(name: string, notBefore?: Date) {
  await ask((client) =>
    client.publishJSON({
      url: tickUrl(),
      body: {},
      deduplicationId: `${installationId()}-${name}`,
      notBefore: notBefore && Math.ceil(notBefore.getTime() / SECOND),
      flowControl: { key: installationId(), parallelism: PARALLEL_CALLS },
    }),
  );
}

export async function isSignedByQStash(signature: string | null, url: string, body: string) {
  const { QSTASH_CURRENT_SIGNING_KEY: current, QSTASH_NEXT_SIGNING_KEY: next } = config();
  if (!signature || !(current || next)) return false;
  const receiver = new (await sdk()).Receiver({
    currentSigningKey: current ?? next,
    nextSigningKey: next ?? current,
    devMode: false,
  });
  return receiver.verify({ signature, url, body, clockTolerance: 5 }).catch(() => false);
}
