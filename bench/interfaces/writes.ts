import { issueTicket } from "@/lib/newsletters/archive/count-reading";
import { grpcCall } from "../grpc";
import { receiving, type Feature, type Features, type Step } from "./feature";
import { hashOf, lockfileOf, token } from "./fill";
import type { Site } from "./site";

/** What changes something, each with the work that it makes due. What can be done only once takes a new row each round. */
export function writesOf(site: Site): Features {
  const { rig, product, oidc, workspaces, sql, request, ask, send, submit, byKey } = site;
  const mailing = (count: number, work: Step) => (n: number) =>
    receiving(site, rig.resend.mails, count, () => work(n));
  const onPage = (page: string, kind: string, row: number, fields = {}) =>
    ask(`/${page}/${token(kind, row)}`, { method: "POST", body: new URLSearchParams(fields), headers: {} });
  /** A page sends the browser back whatever came of its form, so the row must show it. */
  const leaving = (condition: string, first: number, run: Step): Feature => ({
    run: (n) => run(first + n),
    leaves: (n) => `${condition} = ${first + n}`,
  });
  const status = (wanted: string) => `status = '${wanted}' FROM "Subscription" WHERE id`;
  // The first of the subscriptions that wait for their confirmation, after the workspaces' own.
  const pending = 47 * workspaces;
  const check = (id: number) => sql(`UPDATE "Project" SET "dueAt" = 'epoch' WHERE id = ${id}`);
  const subscription = (who: string) => ({ email: `${who}@example.com`, repo: "acme/project-1" });

  // prettier-ignore
  return {
    "GitHub's webhook, and a check with no news": () => site.fromGitHub().then(() => product.tick()),
    "a repository's release, to mail and Slack": mailing(2, async (n) => (site.repo.release(`v2.${n}.0`), check(1))),
    "a package's release, to stacks too": mailing(2, async (n) => (site.published.publish(`2.${n}.0`), check(2))),
    "a digest": mailing(1, () => sql(`UPDATE "Delivery" SET "dueAt" = 'epoch', "plannedAt" = 'epoch' WHERE id = (
      SELECT id FROM "Delivery" WHERE channel = 'email' AND NOT urgent AND NOT yields AND "dueAt" > 'epoch' ORDER BY "dueAt" LIMIT 1)`)),
    "a post to 99": mailing(99, () => send("/api/v1/topics/1/posts", { title: "News", content: "Hi {{name}}", send: "now" })),
    "Resend: delivered": (n) => site.fromResend("email.delivered", n),
    "Resend: opened": (n) => site.fromResend("email.opened", n),
    "Resend: bounced": (n) => site.fromResend("email.bounced", 40 + n),
    "the public form": mailing(1, (n) => submit("/", { repo: "acme/project-1", email: `form-${n}@example.com` })),
    "confirming on the page": leaving(status("active"), pending + 10, (row) => onPage("confirm", "c", row)),
    "asking for a sample": mailing(1, (n) => onPage("confirm", "c", pending + 10 + n, { intent: "sample" })),
    "unsubscribing on the page": leaving(status("ended"), 10, (row) => onPage("unsubscribe", "d", row)),
    "undoing that": leaving(status("active"), 10, (row) => onPage("unsubscribe", "d", row, { intent: "undo" })),
    "unsubscribing by one click": leaving(status("ended"), 10, (row) => onPage("unsubscribe", "d", row, { "List-Unsubscribe": "One-Click" })),
    "verifying an address, with its page": {
      needs: (n) => sql(`UPDATE "Destination" SET "verifiedAt" = NULL, "verifyTokenHash" = ${hashOf("9", "id")} WHERE id = ${35 + n}`),
      ...leaving(`"verifiedAt" IS NOT NULL FROM "Destination" WHERE id`, 35, (row) => ask(`/verify/${token("9", row)}`).then(() => onPage("verify", "9", row))),
    },
    "withdrawing that": leaving(status("ended"), 35, (row) => onPage("verify", "9", row, { intent: "withdraw" })),
    "unsubscribing from a digest": (n) => onPage("unsubscribe", "e", 50 + n),
    "a newsletter's form": mailing(1, (n) => send("/newsletters/2/subscribe", { email: `reader-${n}@example.com` }, { headers: {} })),
    "a newsletter's page, with its form": mailing(1, (n) => submit("/newsletters/2", { topicId: "2", email: `visitor-${n}@example.com` })),
    "reading an archived post": leaving(`COUNT(*) FILTER (WHERE views <> 3) = 1 FROM "ArchiveCount" WHERE "postId"`, 10, (postId) => send("/api/archive/readings", { ticket: issueTicket(postId) })),
    "confirming a newsletter": (n) => onPage("confirm", "f", 10 + n),
    "asking to sign in": mailing(1, (n) => submit("/login", { email: `user-${10 + n}@example.com` })),
    "signing in": (n) => onPage("login", "a", 10 + n),
    "signing in by a provider": async (n) => {
      oidc.signInAs({ sub: String(n), email: `user-${20 + n}@example.com`, email_verified: true });
      const { location, cookie } = await request("/api/auth/signin/oidc", { headers: {} });
      const callback = (await fetch(location, { redirect: "manual" })).headers.get("location")!;
      await request(callback.replace(product.url, ""), { headers: { cookie }, expected: /^302 .*dashboard/ });
    },
    "signing out": leaving(`COUNT(*) = 19 FROM "Session" WHERE "userId"`, 30, async (user) => ask("/logout", { method: "POST", headers: await site.as(user), expected: /^303/ })),
    "accepting an invitation, as a new user": (n) => onPage("invite", "b", 10 + n),
    "POST /api/subscribe": mailing(1, (n) => send("/api/subscribe", subscription(`rest-${n}`), byKey)),
    "GET /api/confirm": (n) => ask(`/api/confirm/${token("c", pending + 20 + n)}`),
    "GET /api/unsubscribe": (n) => ask(`/api/unsubscribe/${token("d", 20 + n)}`),
    "gRPC Subscribe": mailing(1, (n) => grpcCall(product, "Subscribe", ...Object.values(subscription(`grpc-${n}`)))),
    "gRPC Confirm": (n) => grpcCall(product, "Confirm", token("c", pending + 30 + n)),
    "gRPC Unsubscribe": (n) => grpcCall(product, "Unsubscribe", token("d", 30 + n)),
    "syncing a stack, with its advisories": async (n) => {
      await ask(`/api/v1/workspaces/${1 + n}/stacks/${1 + n}/sync?filename=package-lock.json`, { method: "POST", body: lockfileOf("package-2", `1.${n}.0`), headers: await site.as(1 + n) });
      await product.tick();
    },
    "deleting an account": async (n) => send("/api/v1/account", { confirm: "delete my account" }, { method: "DELETE", headers: await site.as(60 + n) }),
  };
}
