import { db } from "@/lib/platform/db";
import { pauseProvider } from "@/lib/platform/providers";

/** The Provider row whose pause holds every channel. */
export const ALL_SENDING = "sending";

const INDEFINITELY = new Date("9999-01-01");

/** Nothing is sent, and nothing is lost, until `resumeSending`. */
export const pauseSending = (reason: string) => pauseProvider(ALL_SENDING, { reason, until: INDEFINITELY });

/** Answers whether it was paused. */
export async function resumeSending() {
  const { count } = await db().provider.deleteMany({ where: { id: ALL_SENDING } });
  return count > 0;
}
