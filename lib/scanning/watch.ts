import { now } from "@/lib/platform/clock";
import type { Project } from "@/lib/platform/db";
import type { Watch } from "@/lib/sources/source";

export const watchOf = (project: Project): Watch => ({
  name: project.name,
  upstreamId: project.upstreamId,
  cursor: project.cursor,
  thorough: !project.baselined || !project.thoroughCheckAt || project.thoroughCheckAt <= now(),
  wantsTags: project.wantsTags || !project.hasReleases,
  wantsRebuilds: project.wantsRebuilds,
  watchedTags: project.watchedTags,
});
