import { KeyRound } from "lucide-react";
import { browserMark } from "@/app/(site)/browser-cookie";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { BadLink } from "@/components/site/bad-link";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button } from "@/components/ui/button";
import { viewSignInLink } from "@/lib/accounts/sign-in-with-link";
import { linkMetadata } from "../link-metadata";

export const metadata = linkMetadata("Sign in");

const BAD_LINK = (
  <BadLink
    title="This link is used or has expired"
    text={
      <>
        A sign-in link works once, within an hour. If you run this site,{" "}
        <code className="whitespace-nowrap">shipbell login-link</code> prints another.
      </>
    }
    mend={{ href: "/login", label: "Get a new link" }}
  />
);

export default async function SignInLinkPage({ params, searchParams }: TokenPageProps) {
  const [{ token }, { failed }] = await Promise.all([params, searchParams]);
  const link = await viewSignInLink(token, await browserMark()).catch(nullIfMissing);
  if (!link) return BAD_LINK;
  return (
    <Message
      icon={KeyRound}
      title="One step left"
      text={
        <>
          Sign in as <strong>{link.email ?? "the operator"}</strong> in this browser.
        </>
      }
    >
      {failed && <Failed />}
      <TokenForm
        action={`/login/${token}`}
        intent="sign-in"
        submitsItself={link.askedInThisBrowser && !failed}
      >
        <Button>Sign in</Button>
      </TokenForm>
      <p className="text-small text-muted">Did not ask for this? Just close the page.</p>
    </Message>
  );
}
