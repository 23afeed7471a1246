import { z } from "zod";
import { channels } from "@/lib/channels";
import { ALL_SENDING } from "@/lib/delivery/all-sending";
import { budgetClosedUntil } from "@/lib/delivery/daily-budget";
import { transportOf } from "@/lib/delivery/send-due";
import { now } from "@/lib/platform/clock";
import { db, type Provider } from "@/lib/platform/db";

export const holdView = z.object({
  cause: z.enum(["no_transport", "paused", "budget"]),
  message: z.string(),
  until: z.iso.datetime().nullable().describe("Null when it waits for the operator."),
});

export type Hold = z.output<typeof holdView>;

/** What Resend shows as the form of a valid address. */
const SPECIMEN = "email@example.com";

/** A provider's answer to a whole batch may name its other recipients, or the account's owner. */
export const withoutOthers = (answer: string, target = "") =>
  answer.replace(/[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+/g, (email) =>
    email === SPECIMEN || target.endsWith(email.toLowerCase()) ? email : "[another address]",
  );

/** What keeps a whole channel's urgent and bulk messages waiting, if anything does. */
async function holdsOn(
  channel: (typeof channels)[number],
  pauses: Provider[],
): Promise<Partial<Record<"urgent" | "bulk", Hold>>> {
  const onBoth = (hold: Hold) => ({ urgent: hold, bulk: hold });
  const transport = transportOf(channel);
  if (!transport) {
    const message = channel.bot
      ? `This site's ${channel.bot.title} bot is not set up. Messages wait until its operator does so.`
      : "This site has no mail provider yet. Mail waits until its operator sets one up.";
    return onBoth({ cause: "no_transport", message, until: null });
  }
  const pause = pauses.find(({ id }) => id === ALL_SENDING || id === transport.id);
  if (pause) {
    const message = `Sending is paused. ${withoutOthers(pause.pauseReason ?? "")}`;
    const until = pause.id === ALL_SENDING ? null : pause.pausedUntil!.toISOString();
    return onBoth({ cause: "paused", message, until });
  }
  const closed = await budgetClosedUntil(channel.id);
  const spent = (until?: Date): Hold | undefined =>
    until && {
      cause: "budget",
      message: "This site's mail budget for today is spent.",
      until: until.toISOString(),
    };
  return { urgent: spent(closed.urgent), bulk: spent(closed.bulk) };
}

/** Reads every channel once, and answers what would hold a message on one. */
export async function readHolds() {
  const pauses = await db().provider.findMany({
    where: { pausedUntil: { gt: now() } },
    orderBy: { pausedUntil: "desc" },
  });
  const holds = new Map(
    await Promise.all(channels.map(async (each) => [each.id, await holdsOn(each, pauses)] as const)),
  );
  return ({ channel, urgent = false }: { channel: string; urgent?: boolean }) =>
    holds.get(channel)?.[urgent ? "urgent" : "bulk"] ?? null;
}
