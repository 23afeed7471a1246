import type { Line } from "@/lib/channels/message";
import { invalidField } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { enrichmentsFor } from "@/lib/summaries/named-repository";
import { sourceOf } from "@/lib/sources";
import type { ChatMember } from "../member";
import { findTracked, inChannel, type Tracked } from "../tracked";
import { quote, type Parsed } from "./parse";
import { linkTo, markOf, usage, versionOf } from "./wording";

const PAGE_SIZE = 80;

/** Where each project's latest version has its notes: its own page, or for a package the one in its repository. */
async function notesUrls(tracked: Tracked[]) {
  const latest = tracked.flatMap(({ projectId, project }) =>
    project.latestTag ? { projectId, tag: project.latestTag } : [],
  );
  const releases = await db().release.findMany({
    where: { OR: latest },
    select: { projectId: true, url: true, enrichments: { ...enrichmentsFor(), select: { notesUrl: true } } },
  });
  return ({ id, source, repository, latestTag }: Tracked["project"]) => {
    const release = releases.find(({ projectId }) => projectId === id);
    if (sourceOf({ source }).holds === "repository") return release?.url;
    // Where no look has found its release, GitHub's search of the releases may.
    const search =
      repository?.startsWith("github:") &&
      `https://github.com/${repository.slice("github:".length)}/releases?q=${encodeURIComponent(latestTag ?? "")}`;
    return release?.enrichments[0]?.notesUrl ?? (search || null);
  };
}

/** One page, each row with its line, and with a heading where another destination begins. It asks no upstream. */
export async function pageOfTracked(
  member: ChatMember,
  page: number,
  size: number,
  channel?: Parsed["channel"],
) {
  const found = await findTracked(member, { ...inChannel(channel) }, (page - 1) * size, size + 1);
  const tracked = found.slice(0, size);
  const notesUrl = await notesUrls(tracked);
  const rows = tracked.map(({ id, destination, project, rule, status }, index) => {
    const stopped = destination.disabledFor ? [` Nothing is posted here. ${destination.disabledFor}`] : [];
    const opens = destination.id !== tracked[index - 1]?.destinationId;
    const heading: Line | null = opens ? [{ bold: destination.label! }, ...stopped] : null;
    const marks = markOf(rule as Rule) + (status === "paused" ? " (paused)" : "");
    return {
      id,
      heading,
      line: [linkTo(project), ...versionOf(project.latestTag, notesUrl(project)), marks],
    };
  });
  return { rows, hasMore: found.length > size };
}

export async function list(member: ChatMember, { names: [page = "1"], channel }: Parsed): Promise<Line[]> {
  if (!/^[1-9]\d{0,3}$/.test(page))
    throw invalidField("text", `${quote(page)} is not a channel or a page's number.`);
  const { rows, hasMore } = await pageOfTracked(member, Number(page), PAGE_SIZE, channel);
  if (rows.length === 0)
    return [
      [`Nothing is tracked ${page !== "1" ? "on that page" : channel ? "in that channel" : "yet"}.`],
      usage("track"),
    ];
  const lines = rows.flatMap(({ heading, line }) => [...(heading ? [heading] : []), ["• ", ...line]]);
  return hasMore ? [...lines, [`There is more: ask for page ${Number(page) + 1}.`], usage("list")] : lines;
}
