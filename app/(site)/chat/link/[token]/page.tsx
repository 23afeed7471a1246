import { MessagesSquare, Unlink } from "lucide-react";
import { headers } from "next/headers";
import { linkMetadata } from "@/app/(site)/login/link-metadata";
import { nullIfMissing } from "@/app/(site)/missing";
import { LinkForm } from "@/components/destinations/link-form";
import { Message } from "@/components/site/message";
import { Status404 } from "@/components/site/status-404";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { authenticate } from "@/lib/accounts/authenticate";
import { viewLink } from "@/lib/chat/installs/link";

export const metadata = linkMetadata("Link to the dashboard");

export default async function LinkPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const link = await viewLink(await authenticate(await headers()), token).catch(nullIfMissing);
  if (!link) return <BadLink />;
  const { name, platform, isLinked, workspaces } = link;
  return (
    <Message
      icon={MessagesSquare}
      title={`The bot is in ${name}`}
      text={
        <>
          Type <code>/npmtrack react</code> in {platform} to begin. If you like, link it to a workspace, to
          manage its channels from the dashboard too.
        </>
      }
    >
      {isLinked && (
        <Notice tone="warning">It is linked already. Linking takes it out of that workspace.</Notice>
      )}
      {workspaces ? (
        <LinkForm token={token} workspaces={workspaces} />
      ) : (
        <ButtonLink href={`/login?next=/chat/link/${token}`}>Sign in to link it</ButtonLink>
      )}
    </Message>
  );
}

function BadLink() {
  return (
    <Status404>
      <Message
        icon={Unlink}
        title="This link was used or has expired"
        text="Type /npmlink in Slack or Discord for another."
      >
        <ButtonLink href="/dashboard">Go to the dashboard</ButtonLink>
      </Message>
    </Status404>
  );
}
