import { db, type Project } from "@/lib/platform/db";

/** The release that a sample mail shows: the latest, or with no stable one the newest. */
export const sampleRelease = ({ id, latestTag }: Project) =>
  db().release.findFirst({
    where: { projectId: id, withdrawn: false, tag: latestTag ?? undefined },
    orderBy: { publishedAt: { sort: "desc", nulls: "last" } },
  });
