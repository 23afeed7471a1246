"use client";

import { useRouter } from "next/navigation";
import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { Field } from "@/components/ui/field";
import { InlineForm } from "@/components/ui/inline-form";
import type { WorkspaceView } from "@/lib/workspaces/workspaces";

export function NewWorkspace({ limit }: { limit: number }) {
  const router = useRouter();
  const { call, pending, errorFor } = useCall("name");

  async function create(values: object) {
    const made = await call<WorkspaceView>("POST", "/api/v1/workspaces", values, { refresh: false });
    if (made) router.push(`/dashboard/${made.id}/settings/members`);
  }

  return (
    <Section title="Name it" description="Next, you can invite your team.">
      <InlineForm onSubmit={submitting(create)} action="Create workspace" pending={pending}>
        <Field
          label="Name"
          name="name"
          placeholder="Platform team"
          hint={`You can own up to ${limit} workspaces.`}
          error={errorFor("name")}
          autoFocus
        />
      </InlineForm>
    </Section>
  );
}
