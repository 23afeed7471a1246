import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { makeLockfile } from "@/e2e/support/lockfiles";
import { MINUTE, sleep } from "@/lib/platform/clock";
import { grpcCall } from "../grpc";
import { token } from "./fill";
import type { Features } from "./reads";
import type { Site } from "./site";

const W = "/api/v1/workspaces/1";

/** What changes something, each with the work that it makes due. What can be done only once takes a new row each round. */
export function writesOf(site: Site): Features {
  const { rig, product, slack, discord, ask, send, submit, byKey } = site;
  const guild = discord.addGuild();
  const inGuild = { guildId: guild.id, channelId: guild.addChannel("releases").id };

  /** Ticks until so many more have arrived. */
  async function receiving(arrived: unknown[], count: number, work: () => Promise<unknown>) {
    const [wanted, deadline] = [arrived.length + count, Date.now() + MINUTE];
    for (await work(); await product.tick(), arrived.length < wanted; await sleep(20))
      if (Date.now() > deadline) throw new Error(`${wanted - arrived.length} of ${count} did not arrive.`);
  }
  const mailing = (count: number, work: Features[string]) => (n: number) =>
    receiving(rig.resend.mails, count, () => work(n));
  const command = (path: string, { request, replies }: { request: RequestInit; replies: unknown[] }) =>
    receiving(replies, 1, () => ask(path, request));
  const inSlack = (path: string, text: string) => () =>
    command(`/slack/${path}`, slashCommand(slack, site.team.id, text));
  const inDiscord =
    (name: string, options = {}) =>
    () =>
      command("/discord/interactions", discordCommand(discord, inGuild, name, options));
  const onPage = (page: string, kind: string, row: number) =>
    ask(`/${page}/${token(kind, row)}`, { method: "POST", body: new URLSearchParams(), headers: {} });
  const check = (id: number) => rig.query(`UPDATE "Project" SET "dueAt" = 'epoch' WHERE id = ${id}`);
  const subscription = (who: string) => ({ email: `${who}@example.com`, repo: "acme/project-1" });

  // prettier-ignore
  return {
    "GitHub's webhook, and a check with no news": () => site.fromGitHub().then(() => product.tick()),
    "a repository's release, to mail and Slack": mailing(2, async (n) => (site.repo.release(`v2.${n}.0`), check(1))),
    "a package's release, to stacks too": mailing(2, async (n) => (site.published.publish(`2.${n}.0`), check(2))),
    "a digest": mailing(1, () => rig.query(`UPDATE "Delivery" SET "dueAt" = 'epoch', "plannedAt" = 'epoch' WHERE id = (
      SELECT id FROM "Delivery" WHERE channel = 'email' AND NOT urgent AND NOT yields AND "dueAt" > 'epoch' ORDER BY "dueAt" LIMIT 1)`)),
    "a post to 99": mailing(99, () => send("/api/v1/topics/1/posts", { title: "News", content: "Hi {{name}}", send: "now" })),
    "Resend: delivered": (n) => site.fromResend("email.delivered", n),
    "Resend: opened": (n) => site.fromResend("email.opened", n),
    "Resend: bounced": (n) => site.fromResend("email.bounced", 40 + n),
    "the public form": mailing(1, (n) => submit("/", { repo: "acme/project-1", email: `form-${n}@example.com` })),
    "confirming on the page": (n) => onPage("confirm", "c", 10 + n),
    "unsubscribing on the page": (n) => onPage("unsubscribe", "d", 10 + n),
    "unsubscribing from a digest": (n) => onPage("unsubscribe", "e", 50 + n),
    "a newsletter's form": mailing(1, (n) => send("/newsletters/2/subscribe", { email: `reader-${n}@example.com` }, { headers: {} })),
    "confirming a newsletter": (n) => onPage("confirm", "f", 10 + n),
    "asking to sign in": mailing(1, (n) => submit("/login", { email: `user-${10 + n}@example.com` })),
    "signing in": (n) => onPage("login", "a", 10 + n),
    "accepting an invitation, as a new user": (n) => onPage("invite", "b", 10 + n),
    "POST /api/subscribe": mailing(1, (n) => send("/api/subscribe", subscription(`rest-${n}`), byKey)),
    "GET /api/confirm": (n) => ask(`/api/confirm/${token("c", 20 + n)}`),
    "GET /api/unsubscribe": (n) => ask(`/api/unsubscribe/${token("d", 20 + n)}`),
    "gRPC Subscribe": mailing(1, (n) => grpcCall(product, "Subscribe", ...Object.values(subscription(`grpc-${n}`)))),
    "gRPC Confirm": (n) => grpcCall(product, "Confirm", token("c", 30 + n)),
    "gRPC Unsubscribe": (n) => grpcCall(product, "Unsubscribe", token("d", 30 + n)),
    "Slack: track": inSlack("npmtrack", "package-2 major"),
    "Slack: list": inSlack("list", ""),
    "Slack: untrack": inSlack("npmuntrack", "package-2"),
    "Discord: track": inDiscord("npmtrack", { package: "package-2" }),
    "Discord: list": inDiscord("npmlist"),
    "Discord: untrack": inDiscord("npmuntrack", { package: "package-2" }),
    "following a project": (n) => send(`${W}/subscriptions`, { projects: `acme/project-${41 + 2 * n}` }),
    "marking the inbox read": () => send(`${W}/inbox/read`),
    "changing a pace": (n) => send(`${W}/destinations/1/pace`, { every: n % 2 ? "day" : "week" }, { method: "PUT" }),
    "syncing a stack, with its advisories": async (n) => {
      const { path, bytes } = makeLockfile("npm", [{ name: "package-2", version: `1.${n}.0`, direct: true, integrity: "", needs: [] }]);
      await ask(`/api/v1/workspaces/${1 + n}/stacks/${1 + n}/sync?filename=${path}`, { method: "POST", body: new Uint8Array(bytes), headers: await site.as(1 + n) });
      await product.tick();
    },
    "deleting an account": async (n) => send("/api/v1/account", { confirm: "delete my account" }, { method: "DELETE", headers: await site.as(60 + n) }),
  };
}
