import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db, takeTurns } from "@/lib/platform/db";
import { ruleSchema } from "@/lib/rules/schema";
import { queueJob } from "@/lib/jobs/job";
import { startJobs } from "@/lib/scheduling/start-work";
import { sources } from "@/lib/sources";
import { chooseDestination } from "../choose-destination";
import { IMPORTS, MOST_IMPORTS_UNDER_WAY } from "../limits";
import { jobOf, type Failure, type ImportCursor, type ImportRequest, type Named } from "./import-state";
import { viewOfImport } from "./view-imports";

const HINT = "Enter a GitHub user or organisation, or paste a link to its profile.";

export const ownerName = z
  .string(HINT)
  .trim()
  .max(2000, { error: HINT, abort: true })
  .transform((text, context): Named => {
    for (const { id, owners } of sources) {
      const name = !/\s/.test(text) && owners?.parseName(text);
      if (name) return { source: id, name };
    }
    context.addIssue(HINT);
    return z.NEVER;
  });

export const deliveryFields = {
  destinationId: idSchema
    .optional()
    .describe("A verified destination. Default: your own address if the workspace has it, else its inbox."),
  rule: ruleSchema.default({}),
};

export const importRequest = z
  .object({
    owner: ownerName,
    list: z.enum(["stars", "repositories"], "Choose stars or repositories."),
    withArchived: z.boolean().default(false),
    withForks: z.boolean().default(false),
    ...deliveryFields,
  })
  .meta({ example: { owner: "octocat", list: "stars" } });

/** Makes an Import with its Job, and starts on it. */
export async function queueImport(
  actor: Actor,
  workspaceId: number,
  request: ImportRequest,
  pasted?: { names: Named[]; failures: Failure[]; already?: number },
) {
  await throttleActor(actor, "import", IMPORTS);
  const row = await db().$transaction(async (tx) => {
    await takeTurns(tx, `imports:${workspaceId}`);
    if ((await tx.import.count({ where: { workspaceId, finishedAt: null } })) >= MOST_IMPORTS_UNDER_WAY) {
      const message = `${MOST_IMPORTS_UNDER_WAY} imports are under way. Wait for one to finish, or stop it.`;
      throw invalidField(request.file ? "file" : pasted ? "projects" : "owner", message);
    }
    const known = pasted && {
      total: pasted.names.length + pasted.failures.length + (pasted.already ?? 0),
      already: pasted.already,
      failures: pasted.failures,
    };
    const row = await tx.import.create({ data: { workspaceId, request, createdAt: now(), ...known } });
    const cursor: ImportCursor = pasted
      ? { names: pasted.names }
      : { names: [], listing: { page: 1, archived: 0, forks: 0 } };
    await queueJob(tx, { ...jobOf(row.id), cursor });
    return row;
  });
  startJobs("import");
  return viewOfImport(row);
}

/** Follows a user's stars, or a user's or an organisation's public repositories. */
export async function startImport(actor: Actor, workspaceId: number, input: unknown) {
  const member = await requireMember(actor, workspaceId);
  const { destinationId, rule, ...from } = validate(importRequest, input);
  const destination = await chooseDestination(member, destinationId);
  return queueImport(actor, workspaceId, { destinationId: destination.id, rule, from });
}
