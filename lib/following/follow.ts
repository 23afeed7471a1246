import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField, isAppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import type { Destination } from "@/lib/platform/db";
import { isNotFound, lookUpProject, placeOf, type ProjectName } from "@/lib/projects/look-up-project";
import { NAME_HINT, parseProjectName, USUAL_REGISTRY } from "@/lib/projects/project-name";
import type { Rule } from "@/lib/rules/schema";
import { shownName, shownUnread, sourceOf } from "@/lib/sources";
import { chooseDestination } from "./choose-destination";
import { followProject } from "./follow-project";
import { deliveryFields, ownerName, queueImport } from "./imports/start-import";
import { importView } from "./imports/view-imports";
import { FULL, MOST_PASTED } from "./limits";
import { readPasted } from "./read-pasted";

export const followRequest = z
  .object({
    projects: z
      .string(NAME_HINT)
      .max(100_000, "Paste at most 100,000 characters.")
      .describe(`A name or link, or up to ${MOST_PASTED} of them, apart by lines, commas or spaces.`),
    ...deliveryFields,
  })
  .meta({ example: { projects: "facebook/react", rule: { bump: "minor" } } });

export const followResult = z.union([
  z.object({ outcome: z.enum(["added", "already", "paused"]), project: z.string() }),
  z.object({ outcome: z.literal("importing"), import: importView }),
  z
    .object({
      outcome: z.literal("owner"),
      owner: z.string(),
      package: z.string().optional().describe("A package of the same name, to follow instead."),
    })
    .describe("Nothing was followed: start an import."),
]);

export type FollowResult = z.output<typeof followResult>;

async function followOne(actor: Actor, name: ProjectName, destination: Destination, rule: Rule) {
  const project = await lookUpProject(actor, name).catch((error: unknown) => {
    if (isAppError(error) && error.code === "address_refused") throw invalidField("projects", error.message);
    if (!isNotFound(error)) throw error;
    const message = `${shownUnread(name.source, name.name)} was not found on ${placeOf(name)}. Check the spelling, and that it is public.`;
    throw new AppError(error.code, { details: [{ field: "projects", message }] });
  });
  const byName = actor.kind === "user" && destination.target === actor.email;
  const outcome = await followProject(actor, project, destination, { ...name.rule, ...rule }, byName);
  if (outcome === "unsubscribed") {
    throw invalidField(
      "projects",
      `${destination.target} has unsubscribed from ${shownName(project)}, and only they can undo that.`,
    );
  }
  if (outcome === "full") throw invalidField("projects", FULL);
  return { outcome, project: shownName(project) } as FollowResult;
}

/** A bare word may be an owner or a package, and only its writer knows which. */
async function offerBoth(actor: Actor, owner: string, name: ProjectName | null): Promise<FollowResult> {
  const found =
    name &&
    (await lookUpProject(actor, name).catch((error: unknown) => {
      if (!isAppError(error)) throw error;
    }));
  return { outcome: "owner", owner, package: found ? `${found.source}:${found.name}` : undefined };
}

/** Whatever was put in the box: one project is followed at once, and many are imported. */
export async function follow(actor: Actor, workspaceId: number, input: unknown): Promise<FollowResult> {
  const member = await requireMember(actor, workspaceId);
  const { projects, destinationId, rule } = validate(followRequest, input);
  const destination = await chooseDestination(member, destinationId);

  const owner = ownerName.safeParse(projects).data;
  const word = /^[\w.-]+$/.test(projects.trim()) ? parseProjectName(projects.trim(), USUAL_REGISTRY) : null;
  if (owner) return offerBoth(actor, owner.name, word);
  if (word) return followOne(actor, word, destination, rule);

  const { names, unread } = readPasted(projects);
  const count = names.length + unread.length;
  if (names.length === 0) throw invalidField("projects", NAME_HINT);
  if (count > MOST_PASTED) {
    throw invalidField("projects", `That is ${count} names. Paste at most ${MOST_PASTED} at a time.`);
  }
  if (count === 1) return followOne(actor, { ...names[0]!, source: sourceOf(names[0]!) }, destination, rule);

  const failures = unread.map((name) => ({ name, reason: "Not a project's name or link." }));
  const request = { destinationId: destination.id, rule };
  return {
    outcome: "importing",
    import: await queueImport(actor, workspaceId, request, { names, failures }),
  };
}
