import { BellMinus, BellOff } from "lucide-react";
import type { ReactNode } from "react";
import { Failed } from "@/app/(site)/token-page";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button, ButtonLink } from "@/components/ui/button";

export interface Attempt {
  /** The page's own. */
  path: string;
  failed: boolean;
}

interface LeaveProps extends Attempt {
  view: { email: string; subscribed: boolean; canUndo: boolean };
  /** What is sent. */
  what: ReactNode;
  /** Where to subscribe again, once it is too late to undo. */
  formPath?: string | false | null;
  /** In place of the usual ones. */
  question?: ReactNode;
  action?: string;
  /** Ways to hear less, short of leaving. */
  children?: ReactNode;
}

/** Unsubscribing from a project, a stack, a digest or a newsletter, and undoing that. */
export function Leave({
  view,
  what,
  formPath,
  question,
  action = "Unsubscribe",
  path,
  failed,
  children,
}: LeaveProps) {
  const news = (
    <>
      {what} to <strong>{view.email}</strong>
    </>
  );
  return view.subscribed ? (
    <Message
      icon={BellMinus}
      title="You are still subscribed"
      text={question ?? <>We send {news}. Would you like that to stop?</>}
    >
      {failed && <Failed />}
      <TokenForm action={path} intent="unsubscribe">
        <Button>{action}</Button>
      </TokenForm>
      {children}
    </Message>
  ) : (
    <Message icon={BellOff} title="You are unsubscribed" text={<>We no longer send {news}.</>}>
      {failed && <Failed />}
      {view.canUndo && (
        <TokenForm action={path} intent="undo">
          <Button variant="secondary">Undo</Button>
        </TokenForm>
      )}
      {!view.canUndo && formPath && (
        <ButtonLink href={formPath} variant="secondary">
          Subscribe again
        </ButtonLink>
      )}
    </Message>
  );
}
