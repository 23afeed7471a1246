// Compares what the stand-ins received with what the scenario owed.
import { MINUTE, SECOND } from "@/lib/platform/clock";
import { groupBy } from "@/lib/utils/group-by";
import type { Received, Recipient } from "./recipients";
import type { Owed } from "./scenario";

/** A fault that met work under way. */
export interface Strike {
  /** A stand-in's name, "worker" or "database". */
  struck: string;
  kind: string;
  from: number;
  to: number;
  /** How many messages it can have left with an unknown outcome, and whether one to a recipient may be among them. */
  doubt?: { messages: number; covers(recipient: Recipient): boolean };
}

const none = () => ({
  owed: 0,
  received: 0,
  /** Copies beyond the first that the channel's promise allows. */
  repeated: 0,
  /** Readers who did not get an issue, and whom its owner is shown as unknown. */
  unknown: 0,
  lost: 0,
  /** Copies that the promise forbids, and news that nobody was owed. */
  doubled: 0,
});

export type Tally = ReturnType<typeof none>;

/** A copy's outcome is recorded well within this time, after which no fault can put it in doubt. */
const RECORDED_WITHIN = 20 * SECOND;
/** A request can still be on its way when its sender is struck. */
const ON_ITS_WAY = 5 * SECOND;
const DISCORDS_NONCE = 2 * MINUTE;

function repeatsAllowed(recipient: Recipient, copies: Received[], strikes: Strike[], byResend: boolean) {
  const { channel } = recipient;
  const [first, second] = copies as [Received, Received];
  if (channel === "email" && byResend) return 0;
  if (channel === "discord" && second.at - first.at < DISCORDS_NONCE) return 0;
  if (channel === "webhook") return copies.filter(({ id }) => id === first.id).length - 1;
  return strikes.filter(
    ({ from, to, doubt }) =>
      doubt?.covers(recipient) &&
      copies.slice(0, -1).some(({ at }) => at > from - RECORDED_WITHIN && at < to + ON_ITS_WAY),
  ).length;
}

interface Evidence {
  owed: Owed[];
  recipients: Recipient[];
  strikes: Strike[];
  /** Each as "address news". */
  markedUnknown: Set<string>;
  byResend: boolean;
}

/** A tally for each channel, with the newsletter apart, and a line on each breach. */
export function audit({ owed, recipients, strikes, markedUnknown, byResend }: Evidence) {
  const tallies: Record<string, Tally> = {};
  const breaches: string[] = [];
  const arrived = new Map(
    recipients.map((recipient) => {
      const told = recipient
        .received()
        .flatMap((message) => message.tells.map((news) => ({ ...message, news })));
      return [recipient, groupBy(told, ({ news }) => news)];
    }),
  );
  function breach(row: string, kind: "lost" | "doubled", count: number, what: string) {
    (tallies[row] ??= none())[kind] += count;
    if (count > 0) breaches.push(`${kind}, ${row}: ${what}`);
  }

  let mayBeUnknown = byResend ? 0 : strikes.reduce((sum, { doubt }) => sum + (doubt?.messages ?? 0), 0);
  for (const { news, kind, to } of owed) {
    for (const recipient of to) {
      const row = kind === "newsletter" ? kind : recipient.channel;
      const tally = (tallies[row] ??= none());
      const copies = arrived.get(recipient)!.get(news) ?? [];
      const what = `${recipient.target} ${news}`;
      arrived.get(recipient)!.delete(news);
      tally.owed++;
      if (copies.length > 0) tally.received++;
      else if (markedUnknown.has(what) && mayBeUnknown-- > 0) tally.unknown++;
      else breach(row, "lost", 1, what);
      if (copies.length < 2) continue;

      const allowed = kind === "alert" ? repeatsAllowed(recipient, copies, strikes, byResend) : 0;
      const repeated = Math.min(copies.length - 1, allowed);
      tally.repeated += repeated;
      breach(
        row,
        "doubled",
        copies.length - 1 - repeated,
        `${what}, at ${copies.map(({ at }) => at).join(" and ")}`,
      );
    }
  }
  for (const [{ channel, target }, unowed] of arrived)
    for (const [news, copies] of unowed)
      breach(channel, "doubled", copies.length, `${target} was not owed ${news}`);
  return { tallies, breaches };
}
