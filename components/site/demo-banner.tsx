import { Inbox, LayoutDashboard, MessagesSquare, Rocket } from "lucide-react";
import { Button, ButtonLink } from "@/components/ui/button";

export interface Demo {
  /** The made-up projects. The first one ships on demand. */
  samples: string[];
  /** A made-up GitHub user whose stars can be imported. */
  stargazer: string;
  signInUrl: string;
  chatUrl: string;
  shipUrl: string;
  mailboxPath: string;
}

export function DemoBanner({ demo }: { demo: Demo }) {
  return (
    <aside aria-label="Demo" className="border-b border-accent/25 bg-accent-wash text-small text-accent-ink">
      <div className="page-width flex flex-wrap items-center justify-between gap-x-4 gap-y-2 py-2">
        <p>
          <b className="font-semibold">This is a demo.</b> Its projects are made up, and no mail leaves this
          machine.
        </p>
        <form method="post" action={demo.shipUrl} className="flex flex-wrap gap-2 max-sm:[&_svg]:hidden">
          <Button variant="secondary" size="small" formAction={demo.signInUrl}>
            <LayoutDashboard /> Dashboard
          </Button>
          <ButtonLink href={demo.mailboxPath} variant="secondary" size="small">
            <Inbox /> Mailbox
          </ButtonLink>
          <Button variant="secondary" size="small" formAction={demo.chatUrl}>
            <MessagesSquare /> Chat
          </Button>
          <Button variant="secondary" size="small">
            <Rocket />
            <span>
              Ship<span className="max-sm:sr-only"> a release</span>
              <span className="sr-only"> of {demo.samples[0]?.split("/")[1]}</span>
            </span>
          </Button>
        </form>
      </div>
    </aside>
  );
}
