import { HOUR, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, type Project } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { allow } from "@/lib/platform/throttle";
import { findEvidence } from "./find-evidence";

/** For the whole site, so that most of GitHub's quota is left for what is news. */
const looks = () => ({ count: config().GITHUB_TOKEN ? 200 : 4, per: HOUR });

async function look(project: Project, repository: string, tag: string) {
  const where = { projectId: project.id, tag, enrichments: { none: { named: false } } };
  const release = await db().release.findFirst({ where });
  if (!release || !(await allow("link-latest", looks()))) return;
  // With no version before it, nothing is compared.
  const found = await findEvidence(repository, { ...release, project, previous: null }, "first");
  if (found.kind === "postponed") return;
  const place = found.kind === "found" ? found.place : undefined;
  await db().enrichment.createMany({
    data: { ...place, releaseId: release.id, repository, state: "abandoned", told: false, createdAt: now() },
    skipDuplicates: true,
  });
}

/** One look for the release of a package's latest version, which was never news and so had none. It never throws. */
export async function linkLatest(project: Project) {
  if (!project.repository || !project.latestTag) return;
  await look(project, project.repository, project.latestTag).catch((err: unknown) =>
    log().warn({ err, project: project.name }, "The latest version's release could not be looked for"),
  );
}
