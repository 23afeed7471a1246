import { BellRing, MailOpen } from "lucide-react";
import { Failed } from "@/app/(site)/token-page";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button } from "@/components/ui/button";
import type { viewSignUp } from "@/lib/newsletters/sign-up/confirm-sign-up";

interface JoinProps {
  view: NonNullable<Awaited<ReturnType<typeof viewSignUp>>>;
  path: string;
  failed: boolean;
}

export function JoinNewsletter({ view, path, failed }: JoinProps) {
  const { email, topic, project, askedInThisBrowser, unsubscribeToken } = view;
  const what = (
    <>
      <strong>{topic.name}</strong>
      {project && (
        <>
          {" "}
          and the releases of <strong>{project}</strong>
        </>
      )}{" "}
      sent to <strong>{email}</strong>.
    </>
  );
  return unsubscribeToken ? (
    <Message icon={BellRing} title="You are subscribed" text={<>You will have {what}</>}>
      <p className="flex justify-center gap-5 text-small text-muted *:link *:hover:text-ink">
        {topic.archive && <a href={`/newsletters/${topic.id}`}>Read past posts</a>}
        <a href={`/unsubscribe/${unsubscribeToken}`}>Unsubscribe</a>
      </p>
    </Message>
  ) : (
    <Message
      icon={MailOpen}
      title="You are not subscribed yet"
      text={<>One step is left. Confirm to have {what}</>}
    >
      {failed && <Failed />}
      <TokenForm action={path} intent="confirm" submitsItself={askedInThisBrowser && !failed}>
        <Button>Confirm subscription</Button>
      </TokenForm>
      <p className="text-small text-muted">Did not ask for this? Just close the page.</p>
    </Message>
  );
}
