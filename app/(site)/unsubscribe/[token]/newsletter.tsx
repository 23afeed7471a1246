import { BellMinus, BellOff } from "lucide-react";
import { Failed } from "@/app/(site)/token-page";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button, ButtonLink } from "@/components/ui/button";
import type { viewReaderLink } from "@/lib/newsletters/readers/links";

interface LeaveProps {
  view: NonNullable<Awaited<ReturnType<typeof viewReaderLink>>>;
  path: string;
  failed: boolean;
}

export function LeaveNewsletter({ view: { email, topic, subscribed, canUndo }, path, failed }: LeaveProps) {
  const what = (
    <>
      <strong>{topic.name}</strong> to <strong>{email}</strong>
    </>
  );
  return subscribed ? (
    <Message
      icon={BellMinus}
      title="You are still subscribed"
      text={<>We send {what}. Would you like that to stop?</>}
    >
      {failed && <Failed />}
      <TokenForm action={path} intent="unsubscribe">
        <Button>Unsubscribe</Button>
      </TokenForm>
    </Message>
  ) : (
    <Message icon={BellOff} title="You are unsubscribed" text={<>We no longer send {what}.</>}>
      {failed && <Failed />}
      {canUndo && (
        <TokenForm action={path} intent="undo">
          <Button variant="secondary">Undo</Button>
        </TokenForm>
      )}
      {!canUndo && topic.signUp && (
        <ButtonLink href={`/newsletters/${topic.id}`} variant="secondary">
          Subscribe again
        </ButtonLink>
      )}
    </Message>
  );
}
