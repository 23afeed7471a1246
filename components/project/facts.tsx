import { ArrowUpRight, FolderGit2, RefreshCw, Star, Tag } from "lucide-react";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ProjectView } from "@/lib/projects/view-project";
import { subscribePath } from "./paths";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function ProjectFacts({
  project: { stars, latest, checkedAt, url, repository },
}: {
  project: ProjectView;
}) {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1.5 text-small text-muted *:flex *:items-center *:gap-1.5 [&_svg]:size-3.5">
      {stars !== null && (
        <li>
          <Star /> {compact.format(stars)} {stars === 1 ? "star" : "stars"}
        </li>
      )}
      {latest && (
        <li>
          <Tag aria-label="Latest" /> {latest}
        </li>
      )}
      {repository && (
        <li>
          <FolderGit2 aria-label="Source code" />
          <a href={subscribePath(repository)} rel="nofollow" className="link hover:text-ink">
            {repository.replace(/^\w+:/, "")}
          </a>
        </li>
      )}
      {checkedAt && (
        <li>
          <RefreshCw />
          <span>
            Checked <RelativeTime time={checkedAt} />
          </span>
        </li>
      )}
      <li>
        <a href={url} rel="nofollow" className="flex items-center gap-0.5 link hover:text-ink">
          {new URL(url).hostname.replace(/^www\./, "")} <ArrowUpRight />
        </a>
      </li>
    </ul>
  );
}

/** What someone should know before relying on a project's alerts. */
export function ProjectHealth({ project }: { project: ProjectView }) {
  return (
    <div className="mt-4 grid gap-2 empty:hidden">
      {project.failingSince && (
        <Notice tone="warning">
          Checks began failing <RelativeTime time={project.failingSince} />. We keep trying, and catch up once
          one succeeds.
        </Notice>
      )}
      {project.archived && <Notice tone="warning">It is archived, so new releases are unlikely.</Notice>}
      {!project.latest && project.releases[0]?.deprecated && (
        <Notice tone="warning">It is deprecated.</Notice>
      )}
      {!project.hasReleases && <Notice>It publishes no releases, so it is followed by its tags.</Notice>}
      {project.tagAhead && (
        <Notice>
          Its tags run ahead of its releases: <strong>{project.tagAhead}</strong> has no release. To hear of
          such tags, see “More options”.
        </Notice>
      )}
    </div>
  );
}
