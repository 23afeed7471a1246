import type { View } from "@slack/web-api";
import { slackApi, slackFailure } from "@/lib/channels";
import type { Line } from "@/lib/channels/message";
import { AppError, isAppError } from "@/lib/errors";
import { move } from "@/lib/following/changes";
import { pageOfTracked } from "../commands/list";
import { parseCommand } from "../commands/parse";
import { track } from "../commands/track";
import { stopTracking } from "../commands/untrack";
import { linkTo, problemIn, THRESHOLD_WORDS } from "../commands/wording";
import { enterChannel } from "../enter-channel";
import { teamOf } from "../installs/install";
import { admit, type ChatMember } from "../member";
import type { Caller, HomeAction } from "../request";
import { changeTracked, findTracked, setThreshold } from "../tracked";
import { HOME_PAGE_SIZE, homeView, moveForm, trackForm } from "./views";

const viewsOf = async ({ install }: ChatMember) => (await slackApi(teamOf(install).secret)).views;

/** Slack opens a form only within 3 seconds of the click, so another try of ours could not help. */
async function openForm(member: ChatMember, triggerId: string, view: View): Promise<Line[] | null> {
  try {
    await (await viewsOf(member)).open({ trigger_id: triggerId, view });
    return null;
  } catch (thrown) {
    if (slackFailure(thrown).error !== "expired_trigger_id") throw thrown;
    return [["The form took too long to open. Try again."]];
  }
}

/** What to say of it at the top of the page, or null when it opened a form. */
async function act(member: ChatMember, action: HomeAction): Promise<Line[] | null> {
  if (action.type === "track") return track(member, parseCommand(action.command));
  if (action.type === "askToTrack") return openForm(member, action.triggerId, trackForm());

  // The id comes from the client, so it counts only among the member's own.
  const [tracked] = await findTracked(member, { id: action.subscriptionId });
  if (!tracked) throw new AppError("not_found", { message: "That package is not tracked here." });
  const link = linkTo(tracked.project);
  switch (action.type) {
    case "askToMove": {
      const view = moveForm(tracked.id, [link, ` is posted in ${tracked.destination.label}.`]);
      return openForm(member, action.triggerId, view);
    }
    case "untrack":
      return [await stopTracking([tracked])];
    case "threshold":
      await setThreshold(tracked, action.threshold);
      return [["Changed the threshold of ", link, `: ${THRESHOLD_WORDS[action.threshold]}.`]];
    case "move": {
      const destination = await enterChannel(member.install, { id: action.channelId });
      const moved = await changeTracked([tracked], (tx, chosen) => move(tx, chosen, destination));
      return [[link, ` ${moved ? "is now" : "is already"} tracked in ${destination.label}.`]];
    }
  }
}

/** Does what was clicked in Slack's App Home, if anything was, and shows the page as it now stands. */
export async function showHome(caller: Caller, page: number, action?: HomeAction) {
  const member = await admit(caller).catch((error: unknown) => {
    if (!isAppError(error)) throw error;
  });
  if (!member) return;
  const said = action ? await act(member, action).catch((error: unknown) => [[problemIn(error)]]) : [];
  if (!said) return;
  const view = homeView(await pageOfTracked(member, page, HOME_PAGE_SIZE), page, said);
  await (await viewsOf(member)).publish({ user_id: caller.userId, view });
}
