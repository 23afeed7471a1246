import { oneLine } from "@/emails/one-line";
import type { ChannelName } from "@/lib/channels/bot";
import { invalidField } from "@/lib/errors";
import { MOST_NAMES } from "../limits";

export const THRESHOLDS = ["patch", "minor", "major"] as const;
export type Threshold = (typeof THRESHOLDS)[number];

/** Each is typed with `/npm` before it. Slack's manifest, Discord's commands and the help all come from here. */
export const VERBS = {
  track: {
    takes: "<packages…> [#channel] [patch|minor|major]",
    does: "Post a package's new versions in a channel",
  },
  untrack: { takes: "<packages…> [#channel]", does: "Stop posting a package's new versions" },
  list: { takes: "[#channel] [page]", does: "List what is tracked" },
  link: { takes: "", does: "Manage these channels from the dashboard (for admins)" },
  help: { takes: "", does: "Show how to use the commands" },
};

export interface Command {
  verb: Exclude<keyof typeof VERBS, "help">;
  text: string;
  /** From fields of their own. The text may name them instead. */
  channelId?: string;
  channelName?: string;
  threshold?: string;
}

/** Short enough to quote in an answer. */
export const quote = (word: string) => oneLine(word, 100);

const isThreshold = (word: string): word is Threshold => THRESHOLDS.some((each) => each === word);
const isChannel = (word: string) => /^(#.|<#\w+(\|.*)?>$)/.test(word);

function channelIn(word: string): ChannelName {
  if (word.startsWith("#")) return { name: quote(word.slice(1)) };
  const [id = "", name] = word.slice(2, -1).split("|");
  return { id, label: name ? quote(name) : undefined };
}

/** The words of a command come in any order. */
export function parseCommand({ verb, text, channelId, channelName, threshold: field }: Command) {
  const plain = text.replace(/<#(\w+)(\|[^<>\s,`]*)?[^<>]*>/g, " <#$1$2> ").toWellFormed();
  const words = [...new Set(plain.split(/[\s\p{Cc},`]+/u).filter(Boolean))];
  const channels = words.filter(isChannel);
  // Only tracking takes a threshold, so elsewhere such a word is a package.
  const thresholds = verb === "track" ? words.filter((word) => isThreshold(word.toLowerCase())) : [];
  const names = words.filter((word) => !channels.includes(word) && !thresholds.includes(word));
  const threshold = (thresholds[0] ?? field ?? "patch").toLowerCase();

  if (channels.length > 1) throw invalidField("text", "Name one channel at a time.");
  if (thresholds.length > 1) throw invalidField("text", "Choose one threshold: patch, minor or major.");
  if (!isThreshold(threshold))
    throw invalidField("text", `${quote(threshold)} is not a threshold. Choose patch, minor or major.`);
  if (names.length === 0 && (verb === "track" || verb === "untrack"))
    throw invalidField("text", "Name a package.");
  if (names.length > MOST_NAMES)
    throw invalidField("text", `That is ${names.length} packages. Name at most ${MOST_NAMES} at a time.`);

  const inField = channelId ? { id: channelId, label: channelName, signed: true } : undefined;
  return { names, threshold, channel: channels[0] ? channelIn(channels[0]) : inField };
}

export type Parsed = ReturnType<typeof parseCommand>;
