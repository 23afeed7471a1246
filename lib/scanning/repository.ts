import type { Transaction } from "@/lib/platform/db";
import { sources } from "@/lib/sources";
import type { ProjectFacts } from "@/lib/sources/source";

/** As `Project.repository` names one. */
export const repositoryKey = ({ source, key }: { source: string; key: string }) => `${source}:${key}`;

const FOLDER_IN_LINK = /\/tree\/[^/]+\/([^?#]+)/;

/** A package's repository and its folder there, from what its publisher wrote. */
export function resolveRepository({ url, directory }: ProjectFacts["repository"] = { url: "" }) {
  for (const source of sources) {
    const name = source.holds === "repository" && source.parseName(url.split("#")[0]!);
    // A package is public, so it cannot lead to notes that are not.
    if (!name || source.isUnlisted?.(name)) continue;
    const folder = (directory ?? FOLDER_IN_LINK.exec(url)?.[1] ?? "").split(/[/\\]/);
    return {
      repository: repositoryKey({ source: source.id, key: source.keyOf(name) }),
      directory: folder.filter((part) => part && part !== ".").join("/") || null,
    };
  }
  return { repository: null, directory: null };
}

/** Packages go on naming a repository as it once was called. */
export async function noteFormerKey(
  tx: Transaction,
  project: { id: number; source: string; key: string },
  key: string,
) {
  if (key === project.key) return;
  const repository = repositoryKey({ source: project.source, key });
  const projectId = project.id;
  await tx.formerName.upsert({
    where: { repository },
    create: { repository, projectId },
    update: { projectId },
  });
}
