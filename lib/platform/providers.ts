// An outside service's pace and pauses are rows, so they hold across processes.
import { backoff, fromNow, now } from "./clock";
import { db, interval } from "./db";
import { log } from "./log";

/** A slot is handed out only this long before its time, so the next one is never far for urgent work. */
export const SLOT_NOTICE = 100;

// 4% under the limit: requests paced at exactly the limit bunch up in transit and are refused.
export const slotMsFor = (requestsPerSecond: number) => Math.ceil(1040 / requestsPerSecond);

/** The time at which one request may leave, or null if the provider is paused or its next slot is not near. */
export async function takeSlot(id: string, firstSlotMs: number) {
  const [slot] = await db().$queryRaw<{ at: Date }[]>`
    INSERT INTO "Provider" AS provider (id, "slotMs", "nextSlotAt") VALUES (${id}, ${firstSlotMs}, ${fromNow(firstSlotMs)})
    ON CONFLICT (id) DO UPDATE
      SET "nextSlotAt" = GREATEST(provider."nextSlotAt", ${now()}) + provider."slotMs" * ${interval(1)}
      WHERE provider."nextSlotAt" <= ${fromNow(SLOT_NOTICE)}
        AND (provider."pausedUntil" IS NULL OR provider."pausedUntil" <= ${now()})
    RETURNING "nextSlotAt" - "slotMs" * ${interval(1)} AS at`;
  return slot?.at ?? null;
}

export async function setSlotLength(id: string, slotMs: number) {
  await db().$executeRaw`
    UPDATE "Provider" SET "slotMs" = ${slotMs}, "nextSlotAt" = "nextSlotAt" + (${slotMs} - "slotMs") * ${interval(1)}
    WHERE id = ${id} AND "slotMs" <> ${slotMs}`;
}

/** Until the time the provider named, or for a wait that grows with each pause in a row. */
export type Pause = { reason: string } & ({ until: Date } | { first: number; longest: number });

export async function pauseProvider(id: string, pause: Pause) {
  const provider = await db().provider.findUnique({ where: { id } });
  const running = provider?.pausedUntil && provider.pausedUntil > now() ? provider.pausedUntil : null;
  // Requests that were in flight together count as one failure.
  const pauses = (provider?.pauses ?? 0) + (running ? 0 : 1);
  const until = "until" in pause ? pause.until : fromNow(backoff(pauses, pause.first, pause.longest));
  await db().$executeRaw`
    INSERT INTO "Provider" AS provider (id, "pausedUntil", "pauseReason", pauses) VALUES (${id}, ${until}, ${pause.reason}, ${pauses})
    ON CONFLICT (id) DO UPDATE SET "pausedUntil" = excluded."pausedUntil", "pauseReason" = excluded."pauseReason", pauses = excluded.pauses
      WHERE provider."pausedUntil" IS NULL OR provider."pausedUntil" < excluded."pausedUntil"`;
  if (!running) log().warn({ provider: id, until, reason: pause.reason }, "Paused a provider");
  return running && running > until ? running : until;
}

/** A request went through, so the next pause starts short again. */
export async function resumeProvider(id: string) {
  await db().$executeRaw`
    UPDATE "Provider" SET pauses = 0, "pausedUntil" = NULL, "pauseReason" = NULL
    WHERE id = ${id} AND "pausedUntil" <= ${now()}`;
}
