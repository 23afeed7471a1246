"use client";

import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { MailNotice, type MailRoute } from "@/components/site/mail-notice";
import { Button } from "@/components/ui/button";
import { Field, SelectField } from "@/components/ui/field";
import { InlineForm } from "@/components/ui/inline-form";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { InvitationView } from "@/lib/workspaces/invitations";
import { RoleBadge } from "./members";

export function Invitations({ invitations, mail }: { invitations: InvitationView[]; mail: MailRoute }) {
  const { api } = useWorkspace();
  const { call, pending, errorFor } = useCall("email", "role");

  async function invite(values: object, form: HTMLFormElement) {
    if (await call("POST", `${api}/invitations`, values, { success: "Invitation sent" })) form.reset();
  }

  return (
    <Section
      title="Invite someone"
      description="Members manage projects, rules and destinations. Owners also manage people and API keys."
    >
      <InlineForm onSubmit={submitting(invite)} action="Invite" pending={pending}>
        <Field
          label="Email"
          name="email"
          type="email"
          placeholder="colleague@example.com"
          error={errorFor("email")}
        />
        <SelectField label="Role" name="role" error={errorFor("role")}>
          <option value="member">Member</option>
          <option value="owner">Owner</option>
        </SelectField>
      </InlineForm>
      {invitations.length > 0 && (
        <>
          <MailNotice {...mail} />
          {invitations.some(({ needsAccount }) => needsAccount) && (
            <Notice tone="warning">
              Sign-up is limited on this site. An invitation marked “needs an account” works only for someone
              who has one. Only the site’s operator can let a newcomer in.
            </Notice>
          )}
          <ul aria-label="Open invitations" className="-mb-2.5">
            {invitations.map(({ id, email, role, expiresAt, needsAccount }) => (
              <li key={id} className="flex items-center gap-3 border-t py-2.5">
                <div className="min-w-0 flex-1">
                  <p className="truncate font-medium text-ink">{email}</p>
                  <p className="text-small text-muted">
                    Expires <RelativeTime time={expiresAt} />
                    {needsAccount && " · needs an account"}
                  </p>
                </div>
                <RoleBadge role={role} />
                <Button
                  variant="quiet"
                  size="small"
                  aria-label={`Revoke the invitation of ${email}`}
                  onClick={() =>
                    call("DELETE", `${api}/invitations/${id}`, undefined, { success: "Revoked" })
                  }
                >
                  Revoke
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
