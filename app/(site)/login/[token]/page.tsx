import { KeyRound, Unlink } from "lucide-react";
import { browserMark } from "@/app/(site)/browser-cookie";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { Message } from "@/components/site/message";
import { Status404 } from "@/components/site/status-404";
import { TokenForm } from "@/components/site/token-form";
import { Button, ButtonLink } from "@/components/ui/button";
import { viewSignInLink } from "@/lib/accounts/sign-in-with-link";
import { linkMetadata } from "../link-metadata";

export const metadata = linkMetadata("Sign in");

export default async function SignInLinkPage({ params, searchParams }: TokenPageProps) {
  const [{ token }, { failed }] = await Promise.all([params, searchParams]);
  const link = await viewSignInLink(token, await browserMark()).catch(nullIfMissing);
  if (!link) return <BadLink />;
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

function BadLink() {
  return (
    <Status404>
      <Message
        icon={Unlink}
        title="This link is used or has expired"
        text={
          <>
            A sign-in link works once, within an hour. If you run this site,{" "}
            <code className="whitespace-nowrap">shipbell login-link</code> prints another.
          </>
        }
      >
        <ButtonLink href="/login">Get a new link</ButtonLink>
      </Message>
    </Status404>
  );
}
