// A team's workspace, made as its owner would.
import { expect } from "vitest";
import { authenticate } from "@/lib/accounts/authenticate";
import { db } from "@/lib/platform/db";
import { acceptInvitation } from "@/lib/workspaces/accept-invitation";
import { invite } from "@/lib/workspaces/invitations";
import { createWorkspace } from "@/lib/workspaces/workspaces";
import { createMember } from "./members";
import { follow, github, projectRow, resend, send } from "./world";

export async function invited(actor, workspaceId: number, email: string, role = "member") {
  const { id } = await invite(actor, workspaceId, { email, role });
  await send();
  return { id, token: /\/invite\/(\w{64})/.exec(resend.mailsTo(email).at(-1).text)![1] };
}

/** Ada owns it, and Lin has joined. */
export async function createTeam(role = "member") {
  const [ada, lin] = [await createMember("ada@example.com"), await createMember("lin@example.com")];
  const { id } = await createWorkspace(ada.actor, { name: "Platform" });
  await acceptInvitation(lin.actor, (await invited(ada.actor, id, "lin@example.com", role)).token);
  return { ada, lin, id };
}

/** Ada's address follows these, and the team's inbox takes over the last. */
export async function followInTeam(workspaceId: number, ...names: string[]) {
  for (const name of names) {
    github.addRepo(name);
    await follow(name, "ada@example.com", { prereleases: true });
  }
  const inbox = await db().destination.findFirstOrThrow({ where: { workspaceId } });
  const projectId = (await projectRow(names.at(-1)!)).id;
  await db().subscription.updateMany({ where: { projectId }, data: { destinationId: inbox.id } });
}

export const refused = (promise: Promise<unknown>, code: string) =>
  expect(promise).rejects.toMatchObject({ code });
export const refusedWith = (promise: Promise<unknown>, text: string) =>
  expect(promise).rejects.toMatchObject({ extra: { details: [{ message: expect.stringContaining(text) }] } });
export const byKey = (key: string) => authenticate(new Headers({ "x-api-key": key }));
