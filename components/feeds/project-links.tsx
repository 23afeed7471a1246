import { feedPath, subscribePath } from "@/components/project/paths";
import { Card } from "@/components/ui/card";

const COPYABLE = "mt-3 block rounded-lg bg-wash p-3 text-small break-all text-ink select-all";

/** A project's feed, and the badge for its README. */
export function ProjectLinks({ site, project }: { site: string; project: { source: string; name: string } }) {
  // The start page looks a project up, whereas its own page is there only while it is known.
  const link = site + subscribePath(project.name, project.source);
  return (
    <div className="mt-6 grid grid-cols-1 gap-6 md:grid-cols-2 lg:grid-cols-[26rem_1fr]">
      <Card className="p-4 sm:p-5">
        <h2 className="font-semibold text-ink">Use a feed reader</h2>
        <p className="mt-0.5 text-muted">
          The{" "}
          <a href={feedPath(project)} className="link hover:text-ink">
            Atom feed
          </a>{" "}
          has stable releases. Add <code className="whitespace-nowrap">?bump=minor</code> for fewer, or{" "}
          <code className="whitespace-nowrap">?prereleases=on</code> for more.
        </p>
        <code className={COPYABLE}>{site + feedPath(project)}</code>
      </Card>
      <Card className="p-4 sm:p-5">
        <div className="flex flex-wrap items-center justify-between gap-2">
          <h2 className="font-semibold text-ink">Maintain this project?</h2>
          {/* eslint-disable-next-line @next/next/no-img-element -- Shown as a README shows it. */}
          <img src="/badge.svg" alt="Get release emails" height={20} className="h-5" />
        </div>
        <p className="mt-0.5 text-muted">
          Copy this Markdown into your README. The badge leads to this form.
        </p>
        <code className={COPYABLE}>{`[![Get release emails](${site}/badge.svg)](${link})`}</code>
      </Card>
    </div>
  );
}
