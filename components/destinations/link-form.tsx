"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { submitting } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";

export function LinkForm({
  token,
  workspaces,
}: {
  token: string;
  workspaces: { id: number; name: string }[];
}) {
  const router = useRouter();
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  const link = submitting(async ({ workspaceId }) => {
    setPending(true);
    const answer = await callApi("POST", `/api/v1/workspaces/${workspaceId}/chat-installs`, { token });
    if (answer.ok) return router.push(`/dashboard/${workspaceId}/destinations`);
    setPending(false);
    setError(answer.details[0]?.message ?? answer.error);
  });

  return (
    <form onSubmit={link} className="grid grid-cols-1 gap-4 text-left">
      <SelectField
        label="Workspace"
        name="workspaceId"
        hint="Its members can see and change what the bot posts."
        error={error}
      >
        {workspaces.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <Button disabled={pending}>Link</Button>
    </form>
  );
}
