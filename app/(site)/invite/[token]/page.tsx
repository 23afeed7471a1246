import { Unlink, UsersRound } from "lucide-react";
import { headers } from "next/headers";
import { linkMetadata } from "@/app/(site)/login/link-metadata";
import { nullIfMissing } from "@/app/(site)/missing";
import { Failed, type TokenPageProps } from "@/app/(site)/token-page";
import { Message } from "@/components/site/message";
import { Status404 } from "@/components/site/status-404";
import { TokenForm } from "@/components/site/token-form";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { authenticate } from "@/lib/accounts/authenticate";
import { viewInvitation } from "@/lib/workspaces/accept-invitation";

export const metadata = linkMetadata("Your invitation");

export default async function InvitationPage({ params, searchParams }: TokenPageProps) {
  const [{ token }, { failed }] = await Promise.all([params, searchParams]);
  const actor = await authenticate(await headers());
  const invitation = await viewInvitation(actor, token).catch(nullIfMissing);
  if (!invitation) return <BadLink />;
  const { email, role, invitedBy, workspaceName, mustSignIn } = invitation;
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
      {actor.kind === "user" && actor.email !== email && (
        <Notice tone="warning">
          You are signed in as {actor.email ?? "the operator"}.{" "}
          {mustSignIn ? `Sign out, and then in as ${email}.` : `Accepting signs you in as ${email} instead.`}
        </Notice>
      )}
      {failed && <Failed />}
      {mustSignIn ? (
        <ButtonLink href={`/login?next=/invite/${token}`}>Sign in to accept</ButtonLink>
      ) : (
        <TokenForm action={`/invite/${token}`} intent="accept">
          <Button>Accept and sign in</Button>
        </TokenForm>
      )}
      <p className="text-small text-muted">Not interested? Just close the page.</p>
    </Message>
  );
}

function BadLink() {
  return (
    <Status404>
      <Message
        icon={Unlink}
        title="This invitation is no longer open"
        text="It was accepted, revoked or replaced, or is over 7 days old. If you accepted it, sign in. Otherwise ask for a new one."
      >
        <ButtonLink href="/login">Sign in</ButtonLink>
      </Message>
    </Status404>
  );
}
