"use client";

import { KeyRound } from "lucide-react";
import { useState } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { InlineForm } from "@/components/ui/inline-form";
import { RelativeTime } from "@/components/ui/relative-time";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { ActionsHead, Table, WideCell } from "@/components/ui/table";
import type { ApiKeyView } from "@/lib/workspaces/api-keys";

export function NewApiKey() {
  const { api } = useWorkspace();
  const { call, pending, errorFor } = useCall("name");
  const [key, setKey] = useState<string>();
  const close = () => setKey(undefined);

  async function create(values: object, form: HTMLFormElement) {
    const made = await call<{ key: string }>("POST", `${api}/api-keys`, values);
    if (made) form.reset();
    setKey(made?.key);
  }

  const description = (
    <>
      A key acts as you in this workspace alone, and cannot let anyone in. The{" "}
      <a href="/api-docs" target="_blank" className="link hover:text-ink">
        API reference
      </a>{" "}
      lists what it can call.
    </>
  );
  return (
    <Section title="Create a key" description={description}>
      <InlineForm onSubmit={submitting(create)} action="Create key" pending={pending}>
        <Field label="Name" name="name" placeholder="Deploy script" error={errorFor("name")} />
      </InlineForm>
      {key && (
        <SecretDialog title="Copy your key" secret={key} onClose={close}>
          Send it as <code>Authorization: Bearer</code> to the calls under <code>{api}</code>.
        </SecretDialog>
      )}
    </Section>
  );
}

export function ApiKeys({ keys }: { keys: ApiKeyView[] }) {
  const { api } = useWorkspace();
  const { call } = useCall();
  const [revoking, setRevoking] = useState<ApiKeyView>();

  if (!keys.length) {
    return (
      <Card>
        <EmptyState
          icon={KeyRound}
          title="No keys yet"
          text="With a key, a script can do whatever you do here: follow projects, change rules, read the inbox."
        />
      </Card>
    );
  }
  const head = (
    <>
      <th>Key</th>
      <th className="max-sm:hidden">Created</th>
      <th>Last used</th>
      <ActionsHead />
    </>
  );
  return (
    <>
      <Table label="API keys" head={head}>
        {keys.map((key) => (
          <tr key={key.id} className="whitespace-nowrap">
            <WideCell>
              <span className="font-medium text-ink">{key.name}</span>
              <p className="truncate text-small text-muted">
                <code>sb_…{key.hint}</code> · {key.createdBy ?? "the operator"}
              </p>
            </WideCell>
            <td className="text-muted max-sm:hidden">
              <RelativeTime time={key.createdAt} />
            </td>
            <td className="text-muted">
              {key.lastUsedAt ? <RelativeTime time={key.lastUsedAt} /> : "never"}
            </td>
            <td>
              <Button
                variant="quiet"
                size="small"
                aria-label={`Revoke ${key.name}`}
                onClick={() => setRevoking(key)}
              >
                Revoke
              </Button>
            </td>
          </tr>
        ))}
      </Table>
      {revoking && (
        <ConfirmDialog
          title="Revoke this key?"
          action="Revoke"
          onConfirm={() =>
            call("DELETE", `${api}/api-keys/${revoking.id}`, undefined, { success: "Revoked" })
          }
          onClose={() => setRevoking(undefined)}
        >
          Whatever uses <strong>{revoking.name}</strong> stops working at once.
        </ConfirmDialog>
      )}
    </>
  );
}
