import { Check } from "lucide-react";
import { Page } from "@/components/dashboard/page-frame";
import { PageLink } from "@/components/dashboard/page-link";
import { Card } from "@/components/ui/card";
import type { FirstSteps } from "@/lib/inbox/first-steps";

// The destination comes first, since the releases of the first project take the place of this list.
const stepsOf = ({ follows, hasDestination, tested, invited, personal }: FirstSteps) => [
  {
    done: hasDestination,
    title: "Choose where alerts go",
    text: "Hear of releases by email, in Slack or another chat, or by webhook.",
    action: "Add",
    path: "destinations",
  },
  {
    done: follows,
    title: "Follow a project",
    text: "Paste a name or a URL, import your GitHub stars, or make a stack from a lockfile.",
    action: "Follow",
    path: "following",
  },
  {
    done: tested,
    title: "Send a test",
    text: "See that a message arrives before one matters.",
    action: "Test",
    path: "destinations",
  },
  {
    done: invited,
    title: "Invite your team",
    text: "A team's workspace shares what it follows. Each member has their own unread marks.",
    action: "Invite",
    path: personal ? "settings/new" : "settings/members",
  },
];

/** What an inbox with no releases shows. */
export function Checklist({ progress, base }: { progress: FirstSteps; base: string }) {
  const steps = stepsOf(progress);
  const next = steps.find(({ done }) => !done);
  const description = progress.follows
    ? "What you follow has no releases to show yet. They appear here as soon as they are found."
    : "Every release of what you follow appears here, with its notes.";
  return (
    <Page narrow title="Inbox" description={description}>
      <Card>
        <div className="flex items-baseline justify-between px-4 py-3.5 sm:px-5">
          <h2 className="text-base font-semibold text-ink">Get started</h2>
          <span className="text-small text-muted">
            {steps.filter(({ done }) => done).length} of {steps.length} done
          </span>
        </div>
        <ol aria-label="First steps">
          {steps.map((step, index) => (
            <li key={step.title} className="flex items-center gap-3.5 border-t p-4 sm:px-5">
              <span
                className={`grid size-7 shrink-0 place-items-center rounded-full text-small font-medium ${step.done ? "bg-good-wash text-good" : "border border-edge"}`}
              >
                {step.done ? <Check role="img" aria-label="Done" /> : index + 1}
              </span>
              <div className="min-w-0 flex-1">
                <h3 className="font-medium text-ink">{step.title}</h3>
                <p className="text-small text-muted">{step.text}</p>
              </div>
              {!step.done && (
                <PageLink
                  href={`${base}/${step.path}`}
                  variant={step === next ? "primary" : "secondary"}
                  size="small"
                  className="w-18 shrink-0"
                >
                  {step.action}
                </PageLink>
              )}
            </li>
          ))}
        </ol>
      </Card>
    </Page>
  );
}
