import { pino, type Logger } from "pino";
import { config } from "./config";
import { singleton } from "./singleton";

// Errors from drivers and SDKs carry requests and queries, so only these fields are kept.
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}

const hideTokens = (line: string) => line.replace(/[0-9a-f]{64}/g, "[token]");

/** JSON lines on standard output. */
export const log = (): Logger =>
  singleton("log", () =>
    pino({
      level: config().LOG_LEVEL,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
      hooks: { streamWrite: hideTokens },
    }),
  );

/** The log, unless this topic was logged lately. For lasting conditions that every tick meets again. */
export function logAtMostEvery(period: number, topic: string) {
  const last = singleton(`logged:${topic}`, () => ({ at: -Infinity }));
  if (Date.now() - last.at < period) return null;
  last.at = Date.now();
  return log();
}
