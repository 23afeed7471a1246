import { UsersRound } from "lucide-react";
import { headers } from "next/headers";
import { linkMetadata } from "@/app/(site)/login/link-metadata";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { BadLink } from "@/components/site/bad-link";
import { Message } from "@/components/site/message";
import { TokenForm } from "@/components/site/token-form";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { authenticate } from "@/lib/accounts/authenticate";
import { viewInvitation } from "@/lib/workspaces/accept-invitation";

export const metadata = linkMetadata("Your invitation");

const BAD_LINK = (
  <BadLink
    title="This invitation is no longer open"
    text="It was accepted, revoked or replaced, or is over 7 days old. If you accepted it, sign in. Otherwise ask for a new one."
    mend={{ href: "/login", label: "Sign in" }}
  />
);

export default async function InvitationPage({ params, searchParams }: TokenPageProps) {
  const [{ token }, { failed }] = await Promise.all([params, searchParams]);
  const actor = await authenticate(await headers());
  const invitation = await viewInvitation(actor, token).catch(nullIfMissing);
  if (!invitation) return BAD_LINK;
  const { email, role, invitedBy, workspaceName, mustSignIn, signUpClosed } = invitation;
  return (
    <Message
      icon={UsersRound}
      title="You are invited"
      text={
        <>
          <strong>{invitedBy ?? "This site's operator"}</strong> invites <strong>{email}</strong> to the
          workspace <strong>{workspaceName}</strong>, as {role === "owner" ? "an owner" : "a member"}.
        </>
      }
    >
      {!signUpClosed && actor.kind === "user" && actor.email !== email && (
        <Notice tone="warning">
          You are signed in as {actor.email ?? "the operator"}.{" "}
          {mustSignIn ? `Sign in as ${email} to accept.` : `Accepting signs you in as ${email} instead.`}
        </Notice>
      )}
      {failed && <Failed />}
      {signUpClosed ? (
        <Notice tone="warning">
          Sign-up on this site is not open to your address. Ask its operator to let you in, and then open this
          link again.
        </Notice>
      ) : mustSignIn ? (
        <ButtonLink href={`/login?switch=true&next=/invite/${token}`}>Sign in to accept</ButtonLink>
      ) : (
        <TokenForm action={`/invite/${token}`} intent="accept">
          <Button>{actor.kind === "user" && actor.email === email ? "Accept" : "Accept and sign in"}</Button>
        </TokenForm>
      )}
      <p className="text-small text-muted">Not interested? Just close the page.</p>
    </Message>
  );
}
