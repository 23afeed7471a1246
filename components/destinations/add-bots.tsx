import { Section } from "@/components/dashboard/page-frame";
import { useWorkspace } from "@/components/dashboard/workspace";
import { ButtonLink } from "@/components/ui/button";

export interface BotOffer {
  channel: string;
  title: string;
  isReady: boolean;
}

/** A bot that is not set up shows only to those who can set it up. */
export function AddBots({ bots }: { bots: BotOffer[] }) {
  const { user } = useWorkspace();
  const ready = bots.filter(({ isReady }) => isReady);
  const unready = user.isOperator ? bots.filter(({ isReady }) => !isReady) : [];
  if (ready.length + unready.length === 0) return null;

  return (
    <Section
      title="Chat bots"
      description={
        ready.length === 0 ? (
          "A bot also takes commands. To post to a channel without one, add a destination."
        ) : (
          <>
            Add the bot, then have an admin type <code>/npmlink</code> there to bring its channels here.
          </>
        )
      }
      actions={
        <div className="flex flex-wrap gap-2">
          {ready.map(({ channel, title }) => (
            <ButtonLink key={channel} href={`/${channel}/install`} variant="secondary">
              Add to {title}
            </ButtonLink>
          ))}
        </div>
      }
    >
      {unready.map(({ channel, title }) => (
        <p key={channel} className="text-small text-muted">
          The {title} bot is not set up on this site: docs/bots.md has the steps.{" "}
          {channel === "slack" && (
            <a href="/slack/manifest" target="_blank" className="link">
              Open its manifest
            </a>
          )}
        </p>
      ))}
    </Section>
  );
}
