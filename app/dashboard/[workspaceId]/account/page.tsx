import { Download } from "lucide-react";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Profile } from "@/components/account/profile";
import { FinalAction } from "@/components/dashboard/final-action";
import { Page, Section } from "@/components/dashboard/page-frame";
import { ButtonLink } from "@/components/ui/button";
import { DELETION_PHRASE } from "@/lib/accounts/delete-account";
import { viewAccount } from "@/lib/accounts/profile";
import { TIME_ZONES } from "@/lib/calendar/time";
import { viewWorkspace } from "@/lib/workspaces/workspaces";

export const metadata = { title: "Account" };

export default async function AccountPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const [account] = await orNotFound(Promise.all([viewAccount(actor), viewWorkspace(actor, workspaceId)]));
  return (
    <Page title="Account" description={`You are signed in as ${account.email ?? "the operator"}.`} narrow>
      {/* The API also takes other names of a zone. */}
      <Profile account={account} timeZones={[...new Set([...TIME_ZONES, account.timeZone])]} />
      <Section
        title="Alerts from teams"
        description="See which teams and newsletters send to your address, and stop them."
        actions={
          <ButtonLink href="/senders" variant="secondary">
            Review
          </ButtonLink>
        }
      />
      <Section
        title="Export"
        description="Your account and all that is in your workspaces, as one JSON file."
        actions={
          <ButtonLink href="/api/v1/account/export" variant="secondary">
            <Download /> Download
          </ButtonLink>
        }
      />
      <FinalAction
        title="Sessions"
        description="Lost a device? End every session, this one too."
        action="Sign out everywhere"
        path="/api/v1/account/sessions"
        goTo="/login"
      >
        You will have to sign in again in every browser. API keys go on working.
      </FinalAction>
      <FinalAction
        title="Delete"
        description="Removes your account and what you follow."
        action="Delete account"
        path="/api/v1/account"
        phrase={DELETION_PHRASE}
        goTo="/"
      >
        Your personal workspace and any team in which you are alone are deleted, with their subscriptions.
        Other teams keep what you added. This cannot be undone.
      </FinalAction>
    </Page>
  );
}
