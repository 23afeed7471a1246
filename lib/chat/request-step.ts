import type { JobStep } from "@/lib/jobs/job";
import { fromNow, MINUTE, now } from "@/lib/platform/clock";
import { decryptJson } from "@/lib/platform/secrets";
import { botOf } from "./bots";
import { answerCommand } from "./commands/answer";
import { showHome } from "./home/show-home";
import { noteAddedToDiscord, noteRemovedFromSlack } from "./installs/note-change";
import { sealProgress, type Progress } from "./request";

const MOST_FAILURES = 5;
const SORRY = "Something went wrong on our side. Try again.";

/** The row stays while a repeat could come: Slack resends for 5 minutes, and a signature lasts 5 more. */
const done = () => ({ dueAt: fromNow(10 * MINUTE), cursor: {} });

export const requestStep: JobStep = async ({ cursor, failures }) => {
  const { sealed } = cursor as { sealed?: string };
  if (!sealed) return null;
  const progress = decryptJson<Progress>(Buffer.from(sealed, "base64"));
  const { request, askedAt } = progress;
  const givesUp = failures >= MOST_FAILURES;

  if (request.type === "removedFromSlack") await noteRemovedFromSlack(request.teamId, request.at);
  if (request.type === "addedToDiscord") await noteAddedToDiscord(request.teamId);
  if (request.type === "home" && !givesUp) await showHome(request.caller, request.page, request.action);
  if (request.type !== "command") return done();

  const goOn = (answer: Progress["answer"]) => ({
    dueAt: now(),
    cursor: sealProgress({ ...progress, answer }),
  });
  if (!progress.answer)
    return goOn({
      messages: givesUp ? [SORRY] : await answerCommand(request.caller, request.command),
      sent: 0,
    });

  const { messages, sent } = progress.answer;
  const bot = botOf(request.caller);
  if (Date.now() - askedAt > bot.answers.within) return done();
  await bot.answer(request.replyTo, messages[sent]!, sent);
  return sent + 1 < messages.length ? goOn({ messages, sent: sent + 1 }) : done();
};
