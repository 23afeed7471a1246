import { MailCheck, MailQuestion } from "lucide-react";
import type { Metadata } from "next";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { BadLink } from "@/components/site/bad-link";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button } from "@/components/ui/button";
import { viewVerification } from "@/lib/destinations/verify";

export const metadata: Metadata = { title: "Verify an address", robots: { index: false } };

const BAD_LINK = (
  <BadLink
    title="This link no longer works"
    text="A newer mail may have replaced it, or the workspace has removed your address."
  />
);

export default async function VerifyPage({ params, searchParams }: TokenPageProps) {
  const { token } = await params;
  const view = await viewVerification(token).catch(nullIfMissing);
  if (!view) return BAD_LINK;
  const { verified, workspace, owner, email } = view;

  return (
    <Message
      icon={verified ? MailCheck : MailQuestion}
      title={verified ? "This address is verified" : "Receive release alerts?"}
      text={
        <>
          The workspace <strong>{workspace}</strong>
          {owner && `, owned by ${owner},`} {verified ? "may" : "asks to"} send its release alerts to{" "}
          <strong>{email}</strong>.
        </>
      }
    >
      {(await searchParams).failed && <Failed />}
      <TokenForm action={`/verify/${token}`} intent={verified ? "withdraw" : "verify"}>
        {verified ? (
          <Button variant="secondary">Stop all its alerts</Button>
        ) : (
          <Button>Verify this address</Button>
        )}
      </TokenForm>
      <p className="text-small text-muted">
        {verified
          ? "Keep the mail: its link lets you withdraw at any time."
          : "It sends you no alerts unless you agree."}
      </p>
    </Message>
  );
}
