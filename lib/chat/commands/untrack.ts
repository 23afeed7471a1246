import type { Line } from "@/lib/channels/message";
import { remove } from "@/lib/following/changes";
import { parseProjectName, rowKey, USUAL_REGISTRY } from "@/lib/projects/project-name";
import type { ChatMember } from "../member";
import { changeTracked, findTracked, inChannel, type Tracked } from "../tracked";
import { quote, type Parsed } from "./parse";
import { linkTo, usage } from "./wording";

/** These are of one project. */
export async function stopTracking(tracked: Tracked[]): Promise<Line> {
  await changeTracked(tracked, remove);
  const labels = tracked.map(({ destination }) => destination.label).join(", ");
  return ["Stopped tracking ", linkTo(tracked[0]!.project), ` in ${labels}.`];
}

/** From one channel, or with none from every channel. */
export async function untrack(member: ChatMember, { names, channel }: Parsed) {
  const where = channel ? ` in ${"name" in channel ? `#${channel.name}` : "that channel"}` : "";
  const lines: Line[] = [];
  let mistaken = false;
  for (const word of names) {
    const name = parseProjectName(word, USUAL_REGISTRY);
    const tracked = name ? await findTracked(member, { project: rowKey(name), ...inChannel(channel) }) : [];
    mistaken ||= tracked.length === 0;
    lines.push(
      tracked.length ? await stopTracking(tracked) : [{ code: quote(word) }, ` is not tracked${where}.`],
    );
  }
  return mistaken ? [...lines, usage("untrack")] : lines;
}
