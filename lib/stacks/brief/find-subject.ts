import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { findSource, isUnlisted } from "@/lib/sources";
import { isFloating } from "../dependencies/distance";
import { requireStack } from "../find-stack";

const version = z.string().regex(/^\P{C}{0,255}$/u, "Use at most 255 printable characters.");

export const briefSubject = z.object({
  package: z
    .string()
    .regex(/^[a-z]+:\P{C}{1,500}$/u, "Write it as source:name, such as npm:react.")
    .refine((text) => findSource(text.split(":")[0]!), "There is no such source."),
  from: version.optional().describe("The version run. Unless given, the lowest that the stack runs."),
  to: version.optional().describe("Unless it is a version ahead of `from`, the latest."),
});

/** The package that a brief is about. It need not be in the stack any more, as the link in an alert outlives that. */
export async function findSubject(actor: Actor, workspaceId: number, stackId: number, input: unknown) {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  const given = validate(briefSubject, input);
  const [sourceId, spelt] = given.package.split(/:(.*)/) as [string, string];
  const source = findSource(sourceId)!;
  const named = { source: source.id, key: source.keyOf(spelt) };
  const dependencies = await db().dependency.findMany({
    where: { stackId, ...named },
    include: { project: true },
  });
  const name = dependencies[0]?.name ?? spelt;

  async function findDropped() {
    const project = await db().project.findFirst({ where: { ...named, health: { in: ["ok", "failing"] } } });
    return project && !isUnlisted(project) ? project : null;
  }
  // A private name has no project, though a stranger's package may have that name.
  const linked = dependencies.length
    ? dependencies.find(({ project }) => project)?.project
    : await findDropped();
  const project = linked?.checkedAt ? linked : null;
  const runs = dependencies.flatMap((each) => each.version || []).sort(source.versioning(name).compare);
  const from = given.from || runs[0] || null;
  const isMeasurable = !!project && !!from && !isFloating(project, from);
  return {
    stack,
    named,
    name: project?.name ?? name,
    dependencies,
    runs,
    project,
    from,
    /** Null where there is no version to measure from. */
    start: isMeasurable ? { project, from, to: given.to } : null,
  };
}

export type Subject = Awaited<ReturnType<typeof findSubject>>;
