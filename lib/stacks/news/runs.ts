// What a message says of the stacks of its destination.
import { gravityOf } from "@/emails/stack-words";
import type { FindingDetail, FindingNotice, ProjectNews, Run } from "@/lib/channels/content";
import { projectOfNews } from "@/lib/delivery/together";
import { config } from "@/lib/platform/config";
import { sql, type Dependency, type Finding, type Project, type Stack } from "@/lib/platform/db";
import { versioningOf } from "@/lib/sources";
import { groupBy } from "@/lib/utils/group-by";
import { measureFrom } from "../dependencies/distance";
import { briefPath, findingPath } from "../links";

export type StackRun = Pick<Dependency, "stackId" | "source" | "key" | "version" | "range" | "floating"> & {
  stack: string;
  workspaceId: number;
  /** Whether the delivery is owed through this stack. */
  through: boolean;
};

/** For a `delivery`, its `subscription` and its `destination`: a list of StackRun, or null. */
export const runsOfDelivery = sql`CASE WHEN kind = 'event' AND destination."workspaceId" IS NOT NULL THEN (
  SELECT json_agg(run ORDER BY "stackId", version) FROM (
    SELECT stack.id AS "stackId", stack.name AS stack, stack."workspaceId", source, dependency.key, version, range, floating,
      listening.id = subscription.id AS through
    FROM "Stack" stack
    JOIN "Subscription" listening ON listening."stackId" = stack.id AND listening."destinationId" = destination.id
    JOIN "Dependency" dependency ON dependency."stackId" = stack.id
      AND dependency."projectId" = ${projectOfNews}
    WHERE stack."workspaceId" = destination."workspaceId" AND listening.status = 'active' AND heard
  ) run) END`;

const runOf = (run: Omit<StackRun, "floating" | "through">): Run => ({
  stack: run.stack,
  version: run.version,
  range: run.range,
  briefUrl: config().BASE_URL + briefPath(run, run, run.version),
});

/** A project's news as the stacks that run it see it. */
export function withRuns(news: ProjectNews, project: Project, stackRuns: StackRun[] = []): ProjectNews {
  if (stackRuns.length === 0) return news;
  const { compare } = versioningOf(project);
  const behind = stackRuns
    .filter(({ version, floating }) => version && !floating)
    .map((run) => ({ run, from: measureFrom(project, run.version) }))
    .filter(({ from }) => news.releases.some(({ tag }) => from.precedes(tag)))
    .sort((a, b) => compare(a.run.version, b.run.version));
  const releases = news.releases.map((release) => {
    const from = behind.find(({ from }) => from.precedes(release.tag))?.from;
    return from ? { ...release, bump: from.bumpTo(release.tag) } : release;
  });
  const stack = stackRuns.find(({ through }) => through)?.stack ?? news.stack;
  return { ...news, releases, stack, runs: behind.length ? behind.map(({ run }) => runOf(run)) : undefined };
}

export type FullFinding = Finding & { stack: Pick<Stack, "name" | "workspaceId"> };

/** One notice for each matter, however many stacks have it. The gravest is first. */
export function noticesOf(findings: FullFinding[]): FindingNotice[] {
  // What it says may differ by the version run, as the fix does.
  const matters = groupBy(findings, ({ kind, subject, detail }) =>
    JSON.stringify([kind === "advisory" || subject, detail]),
  );
  const notices = [...matters.values()].map((alike) => {
    const placeOf = ({ stackId, stack }: FullFinding) => ({ stackId, workspaceId: stack.workspaceId });
    const runs = alike.flatMap((finding) =>
      finding.versions.map((version, index) =>
        runOf({
          ...finding,
          ...placeOf(finding),
          stack: finding.stack.name,
          version,
          range: finding.ranges[index] || null,
        }),
      ),
    );
    const [first] = alike as [FullFinding];
    const findingUrl = config().BASE_URL + findingPath(placeOf(first), first.id);
    return { ...(first.detail as FindingDetail), runs, findingUrl };
  });
  return notices.sort((a, b) => gravityOf(b) - gravityOf(a));
}
