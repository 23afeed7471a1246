// Slack's App Home, and the forms that it opens.
import type { KnownBlock, PlainTextOption, View } from "@slack/web-api";
import { split, type Line } from "@/lib/channels/message";
import { botOf } from "../bots";
import type { pageOfTracked } from "../commands/list";
import { THRESHOLDS } from "../commands/parse";
import { HELP, THRESHOLD_WORDS } from "../commands/wording";

/** With a heading each and the top of the page, within Slack's 100 blocks. */
export const HOME_PAGE_SIZE = 40;
const SECTION_LIMIT = 3000;

const plain = (text: string) => ({ type: "plain_text", text }) as const;
const option = (text: string, value: string): PlainTextOption => ({ text: plain(text), value });
const button = (text: string, action_id: string) =>
  ({ type: "button", text: plain(text), action_id }) as const;

const sections = (lines: Line[]) =>
  split(lines, { ...botOf({ channel: "slack" }).room, limit: SECTION_LIMIT }).map(
    (text) => ({ type: "section", text: { type: "mrkdwn", text, verbatim: true } }) as const,
  );

const thresholds = (suffix = "") =>
  THRESHOLDS.map((each) => option(`Post ${THRESHOLD_WORDS[each]}`, each + suffix));

const menuOf = (id: number) => ({
  type: "overflow" as const,
  action_id: "manage",
  options: [
    ...thresholds(`:${id}`),
    option("Move to another channel", `move:${id}`),
    option("Untrack", `untrack:${id}`),
  ],
});

export function homeView(
  { rows, hasMore }: Awaited<ReturnType<typeof pageOfTracked>>,
  page: number,
  said: Line[],
): View {
  const buttons = [
    { ...button("Track packages", "track"), style: "primary" as const },
    ...(page > 1 ? [button("Previous", "previous")] : []),
    ...(hasMore ? [button("Next", "next")] : []),
  ];
  const listed = rows.flatMap(({ id, heading, line }) => [
    ...sections(heading ? [heading] : []),
    { ...sections([line])[0]!, accessory: menuOf(id) },
  ]);
  const blocks: KnownBlock[] = [
    { type: "header", text: plain("Tracked packages") },
    ...sections(said),
    { type: "actions", elements: buttons },
    { type: "divider" },
    ...(rows.length ? listed : sections([["Nothing is tracked here yet."], ...HELP])),
  ];
  return { type: "home", private_metadata: String(page), blocks };
}

/** Each field's block and element have its name. */
const field = (name: string, label: string, element: object, optional = false) =>
  ({
    type: "input",
    block_id: name,
    label: plain(label),
    optional,
    element: { ...element, action_id: name },
  }) as KnownBlock;

const CHANNEL_PICKER = { type: "conversations_select", filter: { include: ["public", "private"] } };

export const trackForm = (): View => ({
  type: "modal",
  callback_id: "track",
  title: plain("Track packages"),
  submit: plain("Track"),
  blocks: [
    field("packages", "Packages", {
      type: "plain_text_input",
      placeholder: plain("react github:vercel/next.js"),
    }),
    field("channel", "Channel", CHANNEL_PICKER, true),
    field("threshold", "Threshold", {
      type: "static_select",
      options: thresholds(),
      initial_option: thresholds()[0],
    }),
  ],
});

export const moveForm = (subscriptionId: number, what: Line): View => ({
  type: "modal",
  callback_id: "move",
  private_metadata: String(subscriptionId),
  title: plain("Move to another channel"),
  submit: plain("Move"),
  blocks: [...sections([what]), field("channel", "Channel", CHANNEL_PICKER)],
});
