"use client";

import { FinalAction } from "@/components/dashboard/final-action";
import { Section } from "@/components/dashboard/page-frame";
import { PageLink } from "@/components/dashboard/page-link";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Field } from "@/components/ui/field";
import { InlineForm } from "@/components/ui/inline-form";

export function General() {
  const { workspace } = useWorkspace();
  const isOwner = workspace.role === "owner";
  return (
    <>
      <Section
        title="Workspace"
        description={!isOwner && `You are a member of ${workspace.name}. Its owners can rename it.`}
      >
        {isOwner && <Rename />}
      </Section>
      {workspace.personal ? <StartATeam /> : <Leave />}
      {isOwner && !workspace.personal && <Delete />}
    </>
  );
}

function Rename() {
  const { api, workspace } = useWorkspace();
  const { call, pending, errorFor } = useCall("name");
  return (
    <InlineForm
      onSubmit={submitting((values) => call("PATCH", api, values, { success: "Renamed" }))}
      action="Rename"
      pending={pending}
    >
      <Field label="Name" name="name" defaultValue={workspace.name} error={errorFor("name")} />
    </InlineForm>
  );
}

export function StartATeam() {
  const { base } = useWorkspace();
  return (
    <Section
      title="Follow releases with a team"
      description="This workspace is yours alone. In a team's, everyone shares projects, rules and destinations."
      actions={<PageLink href={`${base}/settings/new`}>Create a workspace</PageLink>}
    />
  );
}

function Leave() {
  const { api, user, workspace } = useWorkspace();
  return (
    <FinalAction
      title="Leave"
      description="What you added stays with the team."
      action="Leave workspace"
      path={`${api}/members/${user.id}`}
      goTo="/dashboard"
    >
      You lose access to <strong>{workspace.name}</strong>, and the API keys that you made for it stop
      working. Coming back takes a new invitation.
    </FinalAction>
  );
}

function Delete() {
  const { api, workspace } = useWorkspace();
  return (
    <FinalAction
      title="Delete"
      description="Removes the workspace for everyone in it."
      action="Delete workspace"
      path={api}
      phrase={workspace.name}
      goTo="/dashboard"
    >
      Its subscriptions, destinations, delivery log and API keys are deleted, and its alerts stop. Linked
      Slack workspaces and Discord servers are unlinked, and keep what they track. This cannot be undone.
    </FinalAction>
  );
}
