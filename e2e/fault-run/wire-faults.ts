// Stand-ins that stall, limit, garble and drop. A fault counts once a request has met it.
import type { FaultOptions } from "../stand-ins/faults";
import { shuffled, type Random } from "../support/random";
import type { Strike } from "./audit";
import type { Stage } from "./stage";
import { CHAT_CHANNELS } from "./recipients";

/** To a hook a garbled 200 is a 200, so only a message that was taken gets one. */
const OF_SENDING = {
  stalls: "stall",
  "stalls after accepting": { afterAccepting: "stall" },
  limits: { status: 429, retryAfter: 1 },
  fails: 503,
  drops: "drop",
  "drops after accepting": { afterAccepting: "drop" },
  "garbles after accepting": { afterAccepting: "garbled" },
} as const;
const OF_SMTP = { limits: 451, drops: "drop", "drops after accepting": { afterAccepting: "drop" } } as const;
const OF_READING = { stalls: "stall", fails: 503, drops: "drop", garbles: "garbled" } as const;

interface Options {
  followers: number;
  rooms: number;
  /** Stalls too, and one fault upon another, each of which can hold work up for half a minute. */
  harsh: boolean;
}

/** Returns how to give every upstream some more faults to spring. Each goes through all that it has in turn. */
export function planWireFaults(stage: Stage, strikes: Strike[], random: Random, options: Options) {
  const { github, npm, osv, resend, smtp, slack, discord, hooks, transport } = stage;

  function upstream<Fault, Request>(
    struck: string,
    { fail }: { fail(fault: Fault, options?: FaultOptions<Request>): unknown },
    faults: Record<string, NoInfer<Fault>>,
    concerns: (request: Request) => boolean = () => true,
  ) {
    const all = Object.entries(faults).filter(([kind]) => options.harsh || !kind.startsWith("stalls"));
    const turns = shuffled(all, random);
    return () => {
      const [kind, fault] = turns[turns.push(turns.shift()!) - 1]!;
      let spared = random(2);
      fail(fault, {
        when(request) {
          if (!concerns(request) || spared-- > 0) return false;
          const text = JSON.stringify(request);
          const doubt = { messages: 1, covers: ({ mark }: { mark: string }) => text.includes(mark) };
          const at = Date.now();
          return !!strikes.push({ struck, kind, from: at, to: at, ...(/accepting/.test(kind) && { doubt }) });
        },
      });
    };
  }

  function chat(channel: string) {
    if (channel === "slack")
      return upstream(
        channel,
        slack,
        OF_SENDING,
        ({ call, args }) => call === "chat.postMessage" && !args.thread_ts,
      );
    if (channel === "discord") {
      const isAlert = (path: string) =>
        discord.guilds[0]!.channels.some(({ id }) => path.endsWith(`${id}/messages`));
      return upstream(channel, discord, OF_SENDING, ({ path }) => isAlert(path));
    }
    return upstream(channel, hooks, OF_SENDING, (request) => request.channel === channel);
  }

  const sources = [
    upstream("github", github, { ...OF_READING, limits: { secondaryLimit: 403, retryAfter: 1 } }),
    upstream("npm", npm, { ...OF_READING, limits: { retryAfter: 1 } }),
    upstream("osv", osv, { ...OF_READING, limits: 429 }),
  ];
  // Over SMTP alerts and newsletters are promised different things, so each gets faults of its own.
  const onlyReads = ({ to }: { to: string }) => Number(/\d+/.exec(to)) > options.followers;
  const mail =
    transport === "smtp"
      ? [
          upstream("smtp", smtp, OF_SMTP, (mail) => !onlyReads(mail)),
          upstream("smtp", smtp, OF_SMTP, onlyReads),
        ]
      : [upstream("resend", resend, OF_SENDING)];
  const channels = [...mail, ...(options.rooms ? CHAT_CHANNELS.map(chat) : [])];
  return (wave: number) => {
    const armed = options.harsh ? [sources, channels, channels] : [wave === 0 ? sources : [], channels];
    for (const arm of armed.flat()) arm();
  };
}
