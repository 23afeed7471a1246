"use client";

import { useState } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Badge } from "@/components/ui/badge";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import { ActionsHead, Table, WideCell } from "@/components/ui/table";
import type { MemberView } from "@/lib/workspaces/members";

const nameOf = ({ name, email }: MemberView) => name ?? email ?? "Operator";

export const RoleBadge = ({ role }: Pick<MemberView, "role">) =>
  role === "owner" ? <Badge tone="accent">Owner</Badge> : <Badge>Member</Badge>;

export function Members({ members }: { members: MemberView[] }) {
  const { api, user, workspace } = useWorkspace();
  const { call } = useCall();
  const [removing, setRemoving] = useState<MemberView>();
  const manages = workspace.role === "owner" && !workspace.personal;

  function switchRole({ userId, role }: MemberView) {
    const change = { role: role === "owner" ? "member" : "owner" };
    return call("PATCH", `${api}/members/${userId}`, change, { success: "Role changed" });
  }

  const head = (
    <>
      <th>Person</th>
      <th>Role</th>
      {manages && <ActionsHead />}
    </>
  );
  return (
    <>
      <Table label="Members" head={head}>
        {members.map((member) => (
          <tr key={member.userId}>
            <WideCell>
              <span className="font-medium text-ink">{nameOf(member)}</span>
              {member.userId === user.id && <span className="text-muted"> (you)</span>}
              {member.name && <p className="truncate text-small text-muted">{member.email}</p>}
            </WideCell>
            <td className="whitespace-nowrap *:align-middle">
              <RoleBadge role={member.role} />
            </td>
            {manages && (
              <td>
                <RowMenu label={`Actions for ${nameOf(member)}`}>
                  <MenuItem onSelect={() => switchRole(member)}>
                    {member.role === "owner" ? "Make a member" : "Make an owner"}
                  </MenuItem>
                  {member.userId !== user.id && (
                    <MenuItem danger onSelect={() => setRemoving(member)}>
                      Remove
                    </MenuItem>
                  )}
                </RowMenu>
              </td>
            )}
          </tr>
        ))}
      </Table>
      {removing && (
        <ConfirmDialog
          title="Remove this member?"
          action="Remove"
          onConfirm={() =>
            call("DELETE", `${api}/members/${removing.userId}`, undefined, { success: "Removed" })
          }
          onClose={() => setRemoving(undefined)}
        >
          <strong>{nameOf(removing)}</strong> loses access at once, and their API keys and open invitations
          end. What they added stays, destinations too.
        </ConfirmDialog>
      )}
    </>
  );
}
