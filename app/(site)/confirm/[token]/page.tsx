import { BellRing, Check, MailOpen } from "lucide-react";
import type { Metadata } from "next";
import { browserMark } from "@/app/(site)/browser-cookie";
import { mailRoute } from "@/app/(site)/mail-route";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { projectPath } from "@/components/project/paths";
import { MailNotice } from "@/components/site/mail-notice";
import { BadLink } from "@/components/site/bad-link";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button } from "@/components/ui/button";
import { describePace } from "@/lib/calendar/pace-words";
import { viewSignUp } from "@/lib/newsletters/sign-up/confirm-sign-up";
import { describeRule } from "@/lib/rules/describe";
import { viewConfirmation } from "@/lib/subscriptions/confirm";
import { JoinNewsletter } from "./newsletter";

export const metadata: Metadata = { title: "Your subscription", robots: { index: false } };

const BAD_LINK = (
  <BadLink
    title="This link is invalid or has expired"
    text="A confirmation link lasts 7 days, and stops working if you unsubscribe. Check that you copied all of it, or subscribe again for a new one."
    mend={{ href: "/", label: "Subscribe again" }}
  />
);

interface StepProps {
  view: Awaited<ReturnType<typeof viewConfirmation>>;
  path: string;
  failed: boolean;
}

export default async function ConfirmPage({ params, searchParams }: TokenPageProps) {
  const { token } = await params;
  const path = `/confirm/${token}`;
  const failed = !!(await searchParams).failed;
  const signUp = await viewSignUp(token, await browserMark()).catch(nullIfMissing);
  if (signUp) return <JoinNewsletter view={signUp} path={path} failed={failed} />;
  const view = await viewConfirmation(token, await browserMark()).catch(nullIfMissing);
  if (!view) return BAD_LINK;
  const Step = view.confirmed ? Confirmed : LastStep;
  return <Step view={view} path={path} failed={failed} />;
}

function LastStep({ view, path, failed }: StepProps) {
  const { email, project, changesRule, askedInThisBrowser } = view;
  return (
    <Message
      icon={MailOpen}
      title={changesRule ? "Your choices are not saved yet" : "You are not subscribed yet"}
      text={
        <>
          {changesRule ? "Confirm to change which" : "One step is left. Confirm to have"} releases of{" "}
          <strong>{project.name}</strong> {changesRule && "are "}sent to <strong>{email}</strong>.
        </>
      }
    >
      <RuleSummary view={view} />
      {failed && <Failed />}
      <TokenForm action={path} intent="confirm" submitsItself={askedInThisBrowser && !failed}>
        <Button>Confirm subscription</Button>
      </TokenForm>
      <p className="text-small text-muted">Did not ask for this? Just close the page.</p>
    </Message>
  );
}

function Confirmed({ view, path, failed }: StepProps) {
  const { email, project, hasPage, sample, unsubscribeToken } = view;
  return (
    <Message
      icon={BellRing}
      title="You are subscribed"
      text={
        <>
          Subscription confirmed. New releases of <strong>{project.name}</strong> go to{" "}
          <strong>{email}</strong>.
        </>
      }
    >
      <RuleSummary view={view} />
      {failed && <Failed />}
      {sample?.requested && (
        <>
          <p role="status">
            A sample of <strong>{sample.tag}</strong> is on its way.
          </p>
          <MailNotice {...mailRoute()} />
        </>
      )}
      {sample && !sample.requested && (
        <TokenForm action={path} intent="sample">
          <Button>Send me the latest release as a sample</Button>
        </TokenForm>
      )}
      <p className="flex justify-center gap-5 text-small text-muted *:link *:hover:text-ink">
        {hasPage && <a href={projectPath(project)}>Release timeline</a>}
        <a href={`/unsubscribe/${unsubscribeToken}`}>Unsubscribe</a>
      </p>
    </Message>
  );
}

function RuleSummary({ view: { project, rule, pace, choosesPace } }: Pick<StepProps, "view">) {
  const paced =
    choosesPace || pace.timeZone
      ? [`${describePace(pace)}. This holds for every project that this address follows here.`]
      : [];
  return (
    <ul aria-label="What you hear of" className="grid gap-2 rounded-lg bg-wash px-4 py-3 text-left">
      {[...describeRule(rule, project.source), ...paced].map((phrase) => (
        <li key={phrase} className="flex gap-2.5">
          <Check className="mt-0.5 text-accent" /> {phrase}
        </li>
      ))}
    </ul>
  );
}
