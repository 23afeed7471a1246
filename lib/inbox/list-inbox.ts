import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { pageOf, paging, toPage } from "@/lib/platform/paging";
import { searchText } from "@/lib/platform/search-text";
import { inboxEntry, readEntries } from "./entry";
import { readerOf, waysOf, type Reader } from "./follows";
import { findReleases, type Place } from "./timeline";

export const inboxQuery = z.object({
  q: searchText.describe(
    "Words, or their beginnings, in the project's name, the tag, the title or the notes.",
  ),
  unread: z.literal("true").optional(),
  bump: z.enum(["major", "minor", "patch"], "Choose major, minor or patch.").optional(),
  prereleases: z.enum(["only", "hide"], "Choose only or hide.").optional(),
  projectId: idSchema.optional(),
  ...paging,
});

export const inboxPage = pageOf(inboxEntry).extend({
  project: z.string().nullable().describe("The name of the project that `projectId` asked for."),
});

export type InboxPage = z.infer<typeof inboxPage>;

const cursorOf = ({ time, id }: Place) => `${time.getTime()}_${id}`;

function placeOf(cursor: string): Place {
  const [, time, id] = /^(-?\d{1,13})_(\d+)$/.exec(cursor) ?? [];
  if (!idSchema.safeParse(id).success) throw invalidField("after", "Use the `next` of the page before.");
  return { time: new Date(Number(time)), id: Number(id) };
}

async function followedName(reader: Reader, projectId: number) {
  const [project] = await db().$queryRaw<{ name: string }[]>`
    SELECT COALESCE(title, name) AS name FROM "Project" WHERE id = ${projectId}
      AND EXISTS (SELECT FROM ${waysOf(reader)} WHERE "projectId" = ${projectId})`;
  if (!project) throw new AppError("not_found");
  return project.name;
}

export async function listInbox(actor: Actor, workspaceId: number, input: unknown): Promise<InboxPage> {
  const reader = await readerOf(actor, workspaceId);
  const { limit, after, unread, ...filters } = validate(inboxQuery, input);
  const project = filters.projectId ? await followedName(reader, filters.projectId) : null;
  const places = await findReleases(
    reader,
    {
      ...filters,
      unread: !!unread,
      after: after ? placeOf(after) : undefined,
    },
    limit + 1,
  );
  const { items, next } = toPage(places, limit, cursorOf);
  return {
    items: await readEntries(
      reader,
      items.map(({ id }) => id),
    ),
    next,
    project,
  };
}
