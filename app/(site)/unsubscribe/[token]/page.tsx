import { BellMinus, BellOff } from "lucide-react";
import type { Metadata } from "next";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { subscribePath } from "@/components/project/paths";
import { BadLink } from "@/components/site/bad-link";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button, ButtonLink } from "@/components/ui/button";
import { viewReaderLink } from "@/lib/newsletters/readers/links";
import { viewDigestLink } from "@/lib/pace/digest-link";
import { viewUnsubscription } from "@/lib/subscriptions/unsubscribe";
import { LeaveDigest } from "./digest";
import { LeaveNewsletter } from "./newsletter";

export const metadata: Metadata = { title: "Unsubscribe", robots: { index: false } };

const BAD_LINK = (
  <BadLink
    title="This link is invalid"
    text="Check that you copied all of it, or use the unsubscribe link at the foot of the newest mail that we sent you."
  />
);

export default async function UnsubscribePage({ params, searchParams }: TokenPageProps) {
  const { token } = await params;
  const path = `/unsubscribe/${token}`;
  const failed = !!(await searchParams).failed;
  const reader = await viewReaderLink(token);
  if (reader) return <LeaveNewsletter view={reader} path={path} failed={failed} />;
  const digest = await viewDigestLink(token).catch(nullIfMissing);
  if (digest) return <LeaveDigest view={digest} path={path} failed={failed} />;
  const view = await viewUnsubscription(token).catch(nullIfMissing);
  if (!view) return BAD_LINK;

  const formPath = view.publicSource && subscribePath(view.name, view.publicSource);
  const news = (
    <>
      {view.isStack ? "news of the stack" : "releases of"} <strong>{view.name}</strong> to{" "}
      <strong>{view.email}</strong>
    </>
  );

  return view.subscribed ? (
    <Message
      icon={BellMinus}
      title="You are still subscribed"
      text={<>We send {news}. Would you like that to stop?</>}
    >
      {failed && <Failed />}
      <TokenForm action={path} intent="unsubscribe">
        <Button>Unsubscribe</Button>
      </TokenForm>
      {view.isOwn && formPath && (
        <p className="text-small text-muted">
          Too much mail?{" "}
          <a href={formPath} className="link hover:text-ink">
            Choose fewer releases
          </a>
        </p>
      )}
    </Message>
  ) : (
    <Message icon={BellOff} title="You are unsubscribed" text={<>We no longer send {news}.</>}>
      {failed && <Failed />}
      {view.canUndo ? (
        <TokenForm action={path} intent="undo">
          <Button variant="secondary">Undo</Button>
        </TokenForm>
      ) : (
        formPath && (
          <ButtonLink href={formPath} variant="secondary">
            Subscribe again
          </ButtonLink>
        )
      )}
    </Message>
  );
}
