import { z } from "zod";
import { parseJson } from "@/lib/api/body";
import { handle } from "@/lib/api/handle";
import { THRESHOLDS } from "@/lib/chat/commands/parse";
import type { HomeAction } from "@/lib/chat/request";
import { idSchema, validate } from "@/lib/errors/validate";
import { defer } from "./defer";
import { slackBody } from "./signed";
import { slackId } from "./slack-commands";

const chosen = z.object({ value: z.string() }).nullish();
const input = z.object({
  value: z.string().nullish(),
  selected_conversation: slackId.nullish(),
  selected_option: chosen,
});

const interaction = z.object({
  type: z.string(),
  team: z.object({ id: slackId }),
  user: z.object({ id: slackId, username: z.string().max(100).optional() }),
  trigger_id: z.string().default(""),
  actions: z.array(z.object({ action_id: z.string(), selected_option: chosen })).default([]),
  view: z
    .object({
      callback_id: z.string(),
      private_metadata: z.string(),
      state: z.object({ values: z.record(z.string(), z.record(z.string(), input)) }),
    })
    .partial()
    .default({}),
});

type Interaction = z.output<typeof interaction>;

function submitted({ view }: Interaction): HomeAction | undefined {
  const field = (name: string) => view.state?.values[name]?.[name];
  const channelId = field("channel")?.selected_conversation ?? undefined;
  if (view.callback_id === "move" && channelId)
    return { type: "move", subscriptionId: validate(idSchema, view.private_metadata), channelId };
  if (view.callback_id !== "track") return undefined;
  const text = field("packages")?.value ?? "";
  const threshold = field("threshold")?.selected_option?.value;
  return { type: "track", command: { verb: "track", text, channelId, threshold } };
}

function clicked({ actions: [action], trigger_id: triggerId }: Interaction): HomeAction | undefined {
  if (action?.action_id === "track") return { type: "askToTrack", triggerId };
  if (action?.action_id !== "manage") return undefined;
  const [choice, id] = action.selected_option?.value.split(":") ?? [];
  const subscriptionId = validate(idSchema, id);
  if (choice === "move") return { type: "askToMove", triggerId, subscriptionId };
  if (choice === "untrack") return { type: "untrack", subscriptionId };
  return { type: "threshold", subscriptionId, threshold: validate(z.enum(THRESHOLDS), choice) };
}

/** App Home keeps its page's number. A form leads back to the first. */
function pageAfter({ type, view, actions: [action] }: Interaction) {
  const shown = type === "block_actions" ? idSchema.catch(1).parse(view.private_metadata) : 1;
  const turn = action?.action_id === "next" ? 1 : action?.action_id === "previous" ? -1 : 0;
  return Math.max(1, shown + turn);
}

export const slackInteractions = handle(async ({ request }) => {
  const payload = new URLSearchParams(await slackBody(request)).get("payload") ?? "";
  const given = validate(interaction, parseJson(payload));
  await defer(request.headers.get("x-slack-signature")!, {
    type: "home",
    caller: { channel: "slack", teamId: given.team.id, userId: given.user.id, userName: given.user.username },
    page: pageAfter(given),
    action: given.type === "view_submission" ? submitted(given) : clicked(given),
  });
  // An empty answer closes a form.
  return new Response(null);
});
