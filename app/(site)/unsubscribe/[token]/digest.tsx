import { TokenForm } from "@/components/site/token-form";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { viewDigestLink } from "@/lib/pace/digest-link";
import { Leave, type Attempt } from "./leave";

type View = NonNullable<Awaited<ReturnType<typeof viewDigestLink>>>;

export function LeaveDigest({ view, ...attempt }: Attempt & { view: View }) {
  const { email, stopped, projects } = view;
  const hasStacks = projects.some(({ isStack }) => isStack);
  const question = (
    <>
      Stop all the {hasStacks ? "news" : "releases"} that these digests bring to <strong>{email}</strong>, or
      drop one {hasStacks && "stack or "}project.
    </>
  );
  return (
    <Leave
      {...attempt}
      view={{ ...view, subscribed: !stopped }}
      what="these digests"
      formPath="/"
      question={question}
      action="Unsubscribe from all"
    >
      {projects.length > 0 && (
        <TokenForm action={attempt.path} intent="one">
          <ul
            aria-label={`${hasStacks ? "Stacks and projects" : "Projects"} in this email`}
            className="min-w-0 divide-y rounded-lg border text-left"
          >
            {projects.map((project) => (
              <ProjectRow key={project.id} {...project} />
            ))}
          </ul>
        </TokenForm>
      )}
    </Leave>
  );
}

function ProjectRow({ id, name, isStack, subscribed, canUndo }: View["projects"][number]) {
  return (
    <li className="flex min-h-12 items-center gap-3 py-1.5 pr-2 pl-4">
      <span
        className={`flex min-w-0 flex-1 flex-wrap items-center gap-x-2 ${subscribed ? "text-ink" : "text-muted"}`}
      >
        {name} {isStack && <Badge>Stack</Badge>}
      </span>
      {!subscribed && <span className="shrink-0 text-small text-muted last:mr-2">Dropped</span>}
      {(subscribed || canUndo) && (
        <Button
          variant="secondary"
          size="small"
          name={subscribed ? "drop" : "keep"}
          value={id}
          aria-label={subscribed ? `Drop ${name}` : `Undo dropping ${name}`}
        >
          {subscribed ? "Drop" : "Undo"}
        </Button>
      )}
    </li>
  );
}
