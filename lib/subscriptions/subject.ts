// A subscription is to a project or to a stack, which the generated types cannot say.
import type { Project, Stack } from "@/lib/platform/db";
import { shownName } from "@/lib/sources";

type ToProject<Row> = Row & { [Key in keyof Row & ("project" | "projectId")]: NonNullable<Row[Key]> };

/** Narrows a row that was asked for by its project, or by a confirmation, which no stack has. */
export function toProject<Row extends { projectId: number | null }>(row: Row) {
  if (row.projectId === null) throw new Error("The subscription is to a stack.");
  return row as ToProject<Row>;
}

export const withNames = {
  project: { select: { name: true, title: true } },
  stack: { select: { name: true } },
};

interface Named {
  project: Pick<Project, "name" | "title"> | null;
  stack: Pick<Stack, "name"> | null;
}

export const subjectName = ({ project, stack }: Named) => (project ? shownName(project) : stack!.name);
