import pLimit from "p-limit";
import type { ChannelName } from "@/lib/channels/bot";
import type { Line } from "@/lib/channels/message";
import { errorTable, invalidField, isAppError } from "@/lib/errors";
import { FULL } from "@/lib/following/limits";
import { followProject } from "@/lib/following/follow-project";
import { SECOND, sleep } from "@/lib/platform/clock";
import type { Destination, Project } from "@/lib/platform/db";
import { isNotFound, lookUpProject, placeOf, type ProjectName } from "@/lib/projects/look-up-project";
import { parseProjectName, USUAL_REGISTRY } from "@/lib/projects/project-name";
import { ruleSchema, type Rule } from "@/lib/rules/schema";
import { linkLatest } from "@/lib/summaries/link-latest";
import { enterChannel, saveChannel } from "../enter-channel";
import type { ChatMember } from "../member";
import { findTracked, setThreshold } from "../tracked";
import { quote, type Parsed, type Threshold } from "./parse";
import { linkTo, problemIn, THRESHOLD_WORDS, usage, versionOf } from "./wording";

const AT_ONCE = 4;
/** The longest that an answer waits for the links which a list would show. */
const FOR_LINKS = 2 * SECOND;

const isOutage = (error: unknown) => isAppError(error) && errorTable[error.code].status === 503;

/** The channel that was named, else the install's default, else the caller's direct messages. */
async function destinationFor({ install, userId, userName }: ChatMember, channel?: ChannelName) {
  if (channel) return enterChannel(install, channel);
  if (!install.defaultTarget)
    return saveChannel(install.id, { target: userId, label: `DM with ${userName ?? userId}` });
  return enterChannel(install, { id: install.defaultTarget }).catch((error: unknown) => {
    throw invalidField("channel", `The default channel cannot be used. ${problemIn(error)}`);
  });
}

async function trackOne(
  member: ChatMember,
  name: ProjectName,
  project: Project,
  destination: Destination,
  bump: Threshold,
) {
  const outcome = await followProject(
    member.actor,
    project,
    destination,
    ruleSchema.parse({ ...name.rule, bump }),
    true,
  );
  const [link, where] = [linkTo(project), ` in ${destination.label}`];
  const what = `${where}: ${THRESHOLD_WORDS[bump]}.`;
  if (outcome === "added") return ["Now tracking ", link, ...versionOf(project.latestTag), what];
  if (outcome === "full") return [link, ` was not added. ${FULL}`];
  if (outcome === "paused") return [link, ` is already tracked${where}, and paused in the dashboard.`];

  const [tracked] = await findTracked(member, { destinationId: destination.id, projectId: project.id });
  if (!tracked || ((tracked.rule as Rule).bump ?? "patch") === bump)
    return [link, ` is already tracked${what}`];
  await setThreshold(tracked, bump);
  return ["Changed the threshold of ", link, what];
}

/** A line for each name. One that fails costs the others nothing. */
export async function track(member: ChatMember, { names, channel, threshold }: Parsed): Promise<Line[]> {
  const destination = await destinationFor(member, channel);
  // Once a host has failed to answer, the rest of its names do not each wait for it.
  const outages = new Map<string, unknown>();
  const found: Project[] = [];
  let mistaken = false;

  async function lineFor(word: string): Promise<Line> {
    const name = parseProjectName(word, USUAL_REGISTRY);
    const typed = { code: quote(word) };
    mistaken ||= !name;
    if (!name) return [typed, " is not a package's name, a link, a channel or a threshold."];
    const place = placeOf(name);
    try {
      if (outages.has(place)) throw outages.get(place);
      const project = await lookUpProject(member.actor, name);
      found.push(project);
      return await trackOne(member, name, project, destination, threshold);
    } catch (error) {
      mistaken ||= isNotFound(error);
      const nor = names.length > 1 && /^[a-z]+$/i.test(word) ? ", and is not a threshold" : "";
      if (isNotFound(error)) return [typed, ` was not found on ${place}${nor}. Check the spelling.`];
      if (isOutage(error)) outages.set(place, error);
      return [typed, ` was not added. ${problemIn(error)}`];
    }
  }
  const limit = pLimit(AT_ONCE);
  const lines = await Promise.all(names.map((word) => limit(lineFor, word)));
  const linking = Promise.all(found.map((project) => limit(linkLatest, project)));
  await Promise.race([linking, sleep(FOR_LINKS)]);
  return mistaken ? [...lines, usage("track")] : lines;
}
