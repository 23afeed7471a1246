// The API's writes, in an order in which one workspace can go through them all. A comma begins a variant's name.
import { INDEFINITELY } from "@/lib/delivery/all-sending";
import type { Call, Round } from "./calls";
import { hashOf, lockfileOf, token } from "./fill";

export const PREFIXES: Record<string, string> = {
  V: "/api/v1",
  W: "/api/v1/workspaces/{workspaceId}",
  S: "/api/v1/workspaces/{workspaceId}/stacks/{stackId}",
  T: "/api/v1/topics/{topicId}",
};

// prettier-ignore
function following({ w, project, slackId, inboxId, deliveryId, hooks, kept }: Round): Record<string, Call> {
  const release = { releaseId: project };
  const edit = (action: string, more = {}): Call => ({ body: { action, subscriptionIds: [w], ...more }, gives: { changed: 1 } });
  const editAll = (action: string): Call => ({ body: { action, subscriptionIds: undefined, filter: { destinationId: slackId } }, gives: { changed: 10 } });
  const imported = `"finishedAt" IS NOT NULL AND added = 1 FROM "Import" WHERE id = ${kept.import?.id}`;
  const list = { file: `- acme/project-${project + 40}\n` };
  const failed = (which: string) => `UPDATE "Delivery" SET status = 'failed' WHERE ${which}`;
  const [hook, address] = [{ destinationId: kept.hook?.id }, { destinationId: kept.address?.id }];
  return {
    "PATCH W/inbox/{releaseId}": { ids: release, body: { unread: true }, gives: { unread: true } },
    "POST W/inbox/{releaseId}/notes": { ids: release, needs: `UPDATE "Release" SET notes = NULL WHERE id = ${project}`, leaves: `notes <> '' FROM "Release" WHERE id = ${project}` },
    "POST W/inbox/read": {},
    "POST W/feed": {},
    "DELETE W/feed": {},
    "POST W/deliveries/{deliveryId}/retry": { ids: { deliveryId }, needs: failed(`id = ${deliveryId}`), mails: 1 },
    "POST W/deliveries/retry": { needs: failed(`id = ${deliveryId}`), gives: { retried: 1 }, mails: 1 },
    "POST W/subscriptions": { body: { projects: `acme/project-${project + 42}` }, gives: { outcome: "added" } },
    "POST W/subscriptions/preview": { body: { subscriptionId: w } },
    "POST W/subscriptions/edit, pause": edit("pause"),
    "POST W/subscriptions/edit, resume": edit("resume"),
    "POST W/subscriptions/edit, rule": edit("rule", { rule: { bump: "major" } }),
    "POST W/subscriptions/edit, move": edit("move", { destinationId: inboxId }),
    "POST W/subscriptions/edit, delete": edit("delete"),
    "POST W/subscriptions/edit, pause by a filter": editAll("pause"),
    "POST W/subscriptions/edit, resume by a filter": editAll("resume"),
    "POST W/imports": { body: { owner: `user-${w}` }, keeps: "import", leaves: imported },
    "DELETE W/imports/{importId}": {},
    "POST W/watch-list/preview": list,
    "POST W/watch-list": { ...list, keeps: "import", leaves: imported },
    "POST W/destinations, an address": { body: { target: `team-${w}@example.com` }, keeps: "address", mails: 1 },
    "POST W/destinations/{destinationId}/verification": { ids: address, mails: 1 },
    "DELETE W/destinations/{destinationId}, an address": { ids: address },
    "POST W/destinations, a webhook": { body: { ...hooks[0], target: undefined }, keeps: "hook" },
    "PUT W/destinations/{destinationId}/address": { ids: hook, body: hooks[1] },
    "POST W/destinations/{destinationId}/secret": { ids: hook },
    "POST W/destinations/choices": { body: hooks[2] },
    "POST W/destinations/{destinationId}/test": { mails: 1 },
    "PUT W/destinations/{destinationId}/pace": {},
    "POST W/chat-installs/{installId}/channels": { body: { channel: "#news" } },
    "DELETE W/chat-installs/{installId}": {},
    "POST W/chat-installs": { body: { token: token("8", w) }, needs: `UPDATE "ChatInstall" SET "linkHash" = ${hashOf("8", "id")}, "linkExpiresAt" = 'infinity' WHERE id = ${w}` },
    "DELETE W/destinations/{destinationId}, with a log": { ids: { destinationId: slackId } },
  };
}

// prettier-ignore
function stacks({ w, project, repo, kept }: Round): Record<string, Call> {
  const name = `package-${project + 1}`;
  const upload = (minor: number) => ({ file: lockfileOf(name, `1.${minor}.0`), query: "?filename=package-lock.json" });
  const fromRepository = { body: { repository: repo.fullName } };
  const made = { stackId: kept.stack?.stackId };
  const checked = `"advisoriesCheckedAt" > 'epoch' FROM "Stack" WHERE id = ${w}`;
  return {
    "POST S/brief/notes": { body: { package: `npm:${name}`, from: "1.2.0" }, gives: { state: "working" },
      needs: `UPDATE "Project" SET repository = 'github:${repo.fullName}' WHERE id = ${project + 1}; UPDATE "Release" SET notes = NULL WHERE "projectId" = ${project + 1}`,
      leaves: `COUNT(notes) > 0 FROM "Release" WHERE "projectId" = ${project + 1}` },
    "POST S/findings/{findingId}/dismissal": { gives: { status: "dismissed" } },
    "DELETE S/findings/{findingId}/dismissal": { gives: { status: "open" } },
    "PATCH S": {},
    "POST S/check": { needs: `UPDATE "Stack" SET "advisoriesCheckedAt" = 'epoch' WHERE id = ${w}`, leaves: checked },
    "POST V/stacks/preview": upload(1),
    "POST S/sync/preview": upload(1),
    "POST V/stacks/preview/repository": fromRepository,
    "POST S/repository/preview": fromRepository,
    "POST W/stacks": {},
    "POST W/stacks/from-repository": { body: { ...fromRepository.body, name: "Site" }, gives: { added: 1 } },
    "POST W/stacks/from-files": { ...upload(1), query: `${upload(1).query}&name=Tool`, keeps: "stack", gives: { added: 1 } },
    "POST S/sync": { ...upload(2), ids: made, gives: { changed: 1 } },
    "POST S/key": { ids: made, keeps: "key" },
    "POST V/stacks/sync": { ...upload(3), as: { authorization: `Bearer ${kept.key?.key}` }, gives: { changed: 1 } },
    "DELETE S/key": { ids: made },
    "PUT S/repository": { ...fromRepository, ids: made, gives: { changed: 1 } },
    "POST S/repository/sync": { ids: made, gives: { total: 1 } },
    "DELETE S/repository": { ids: made },
    "DELETE S": {},
  };
}

// prettier-ignore
function newsletters({ w, workspaces, operator, byKey, kept }: Round): Record<string, Call> {
  const draft = { ids: { postId: kept.post?.id } };
  const csv = (name: string) => ({ file: `email,team\n${name}-${w}@example.com,Platform\n` });
  const post = (status: string, deliveries: string) => `UPDATE "Post" SET status = '${status}' WHERE id = ${w};
    UPDATE "Delivery" SET ${deliveries} WHERE "postId" = ${w} AND "destinationId" <= ${50 * workspaces}`;
  const waiting = `status = 'queued', "dueAt" = '${INDEFINITELY.toISOString()}', "settledAt" = NULL`;
  const user = (name: string): Call => ({ as: byKey, body: { email: `${name}-${w}@example.com` }, keeps: "user" });
  const subscribing = { as: byKey, body: { userId: kept.user?.id, topicId: 5000 + w } };
  const scheduling = { as: byKey, body: { topic_id: 5000 + w } };
  return {
    "POST V/topics": { as: operator },
    "POST W/topics": {},
    "PATCH T": { body: { name: "Release notes" } },
    "POST T/posts/preview": {},
    "POST T/posts": { keeps: "post" },
    "PUT T/posts/{postId}": draft,
    "POST T/posts/{postId}/test": { ...draft, mails: 1 },
    "POST T/posts/{postId}/pause": { needs: post("sending", waiting), gives: { status: "paused" } },
    "POST T/posts/{postId}/cancel": { gives: { status: "cancelled" } },
    "POST T/posts/{postId}/resume": { needs: post("paused", waiting), mails: 50 },
    "POST T/posts/{postId}/retry": { needs: post("sent", "status = 'failed'"), mails: 50 },
    "POST T/posts/{postId}/send": { ...draft, mails: 99 },
    "DELETE T/posts/{postId}": { needs: `UPDATE "Post" SET status = 'sent' WHERE id = ${w}` },
    "POST T/subscribers": { body: { email: `added-${w}@example.com` } },
    "DELETE T/subscribers/{readerId}": { ids: { readerId: workspaces + w } },
    "POST T/subscribers/import/preview": { ...csv("first"), gives: { valid: 1 } },
    "POST T/subscribers/import": { ...csv("first"), gives: { added: 1 } },
    "POST T/subscribers/imports": { ...csv("second"), keeps: "import", leaves: `added = 1 FROM "ReaderImport" WHERE id = ${kept.import?.id}` },
    "DELETE T/subscribers/imports/{readerImportId}": {},
    "DELETE T/fields": {},
    "POST V/account/newsletters/stop": { body: { topicId: w }, leaves: `status = 'ended' FROM "Reader" WHERE id = ${w}` },
    "POST /createUser": user("old"),
    "POST /subscription/subscribe": subscribing,
    "POST /post/schedule": scheduling,
    "POST V/users": user("kept"),
    "POST V/users/subscriptions": subscribing,
    "POST V/posts": scheduling,
    "DELETE T": {},
  };
}

// prettier-ignore
function accounts({ w, colleague, project, workspaces, operator, byKey, asColleague }: Round): Record<string, Call> {
  const member = { ids: { userId: colleague } };
  return {
    "POST V/subscriptions": { as: byKey, body: { project: `acme/project-${project}`, email: `api-${w}@example.com` }, mails: 1 },
    "POST V/operator/check, of one project": { as: operator, body: { projectId: project }, leaves: `"dueAt" BETWEEN now() AND now() + interval '3 days' AND failures = 0 FROM "Project" WHERE id = ${project}` },
    "POST V/operator/resume": { as: operator, needs: `UPDATE "Provider" SET "pausedUntil" = '9999-01-01' WHERE id = 'resend'`, leaves: `"pausedUntil" < '9999-01-01' FROM "Provider" WHERE id = 'resend'` },
    "DELETE V/operator/suppressions/{addressId}": { as: operator, ids: { addressId: 99 * workspaces + w } },
    "PATCH V/operator/settings": { as: operator },
    "PATCH V/operator/newsletters/{workspaceId}": { as: operator, ids: { workspaceId: colleague }, body: { allowed: false } },
    "POST V/workspaces": {},
    "PATCH W": { needs: `UPDATE "Workspace" SET personal = false WHERE id = ${w}` },
    "POST W/api-keys": {},
    "DELETE W/api-keys/{apiKeyId}": {},
    "POST W/invitations": { body: { email: `invited-${w}@example.com` }, mails: 1 },
    "DELETE W/invitations/{invitationId}": {},
    "PATCH W/members/{userId}": { ...member, needs: `INSERT INTO "Member" ("workspaceId", "userId", role) VALUES (${w}, ${colleague}, 'member')` },
    "DELETE W/members/{userId}": member,
    "PATCH V/account": {},
    "POST V/account/senders/stop": { body: { destinationId: undefined }, leaves: `"verifiedAt" IS NULL FROM "Destination" WHERE "addressId" = ${w} AND NOT own`,
      needs: `INSERT INTO "Destination" (channel, target, "addressId", own, "workspaceId", "verifiedAt") SELECT 'email', email, id, false, ${colleague}, now() FROM "Address" WHERE id = ${w}` },
    "DELETE W": { as: asColleague, ids: { workspaceId: colleague }, body: { confirm: `Team ${colleague}` }, needs: `UPDATE "Workspace" SET personal = false WHERE id = ${colleague}` },
    "DELETE V/account/sessions": {},
  };
}

export const callTable = (round: Round) => ({
  ...following(round),
  ...stacks(round),
  ...newsletters(round),
  ...accounts(round),
});
