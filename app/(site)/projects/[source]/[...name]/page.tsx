import { unescape } from "node:querystring";
import { PackageSearch } from "lucide-react";
import type { Metadata } from "next";
import { cache } from "react";
import { TIMELINE_LENGTH } from "@/app/(site)/look-up";
import { nullIfMissing } from "@/app/(site)/missing";
import { subscribeAction } from "@/app/(site)/subscribe-action";
import { ProjectLinks } from "@/components/feeds/project-links";
import { ProjectFacts, ProjectHealth } from "@/components/project/facts";
import { feedPath, subscribePath } from "@/components/project/paths";
import { SourceMark } from "@/components/project/source-mark";
import { Summary } from "@/components/project/summary";
import { Message } from "@/components/site/message";
import { PublicLimit } from "@/components/site/public-limit";
import { Status404 } from "@/components/site/status-404";
import { startingValues } from "@/components/subscribe/form-values";
import { Subscribe } from "@/components/subscribe/subscribe";
import { ButtonLink } from "@/components/ui/button";
import { config } from "@/lib/platform/config";
import { previewRule } from "@/lib/projects/preview";
import { findNamed } from "@/lib/projects/project-name";
import { findKnownProject } from "@/lib/projects/view-project";
import { publicProjects } from "@/lib/site/public-subscribing";
import { findSource, isUnlisted } from "@/lib/sources";
import { viewLatestSummary } from "@/lib/summaries/view-summary";

interface Props {
  params: Promise<{ source: string; name: string[] }>;
}

/** A page gets its parameters still encoded, and a scope has an `@`. */
async function named(params: Props["params"]) {
  const { source, name } = await params;
  return { source, name: unescape(name.join("/")) };
}

const findProject = cache((source: string, name: string) =>
  findKnownProject(source, name).then((project) => (isUnlisted(project) ? null : project), nullIfMissing),
);

/** The list to show instead of a project that is not on it, whether or not that is known here. */
const listInstead = cache(async (sourceId: string, name: string) => {
  const listed = await publicProjects();
  const source = findSource(sourceId);
  return listed && source && findNamed(listed, { source, name }) ? null : listed;
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { source, name } = await named(params);
  if (await listInstead(source, name)) return { title: "Not open to the public" };
  const project = await findProject(source, name);
  return project
    ? {
        title: `Releases of ${project.name}`,
        description: project.description,
        alternates: { types: { "application/atom+xml": config().BASE_URL + feedPath(project) } },
      }
    : { title: "Not found" };
}

export default async function ProjectPage({ params }: Props) {
  const { source, name } = await named(params);
  const listed = await listInstead(source, name);
  if (listed) return <PublicLimit projects={listed} />;
  const project = await findProject(source, name);
  if (!project) return <Unknown source={source} name={name} />;

  const preview = await previewRule(project, {}, TIMELINE_LENGTH);
  const summary = await viewLatestSummary(project);
  const values = startingValues(`${project.source}:${project.name}`);
  return (
    <>
      <div className="pt-4 pb-7 sm:pt-10">
        <h1 className="text-2xl font-semibold tracking-tight text-ink sm:text-3xl">
          {preview.name} <SourceMark source={preview.source} />
        </h1>
        <p className="mt-2 mb-4 max-w-2xl text-base">{preview.description}</p>
        <ProjectFacts project={preview} />
        <ProjectHealth project={preview} />
        {summary && (
          <div className="mt-6">
            <Summary summary={summary} of={preview.latest} />
          </div>
        )}
      </div>
      <Subscribe action={subscribeAction} initial={{ values, preview, errors: {} }} fixed />
      <ProjectLinks site={config().BASE_URL} project={project} />
    </>
  );
}

/** The same for a project that is private, blocked or was never looked up. */
function Unknown({ source, name }: { source: string; name: string }) {
  return (
    <Status404>
      <Message
        icon={PackageSearch}
        title="Project not found"
        text="No public project of this name is known here. A project gets its page once someone looks it up."
      >
        <ButtonLink href={subscribePath(name, source)} rel="nofollow">
          Look it up
        </ButtonLink>
      </Message>
    </Status404>
  );
}
