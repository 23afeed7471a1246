import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { startDiscord } from "@/e2e/stand-ins/discord";
import { startSlack } from "@/e2e/stand-ins/slack";
import { cookieFor, signedInBy } from "@/e2e/support/members";
import { SLACK_SCOPES } from "@/lib/channels";
import { ago, DAY } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { encryptJson } from "@/lib/platform/secrets";
import { AUTH_SECRET, type Rig } from "../rig";
import { sessionOf } from "./fill";

const WEBHOOK_SECRET = `whsec_${btoa("a secret for both webhooks")}`;

/** The product on a filled database, with the first workspace's first two projects and its Slack team at the stand-ins. */
export async function startSite(rig: Rig) {
  const [slack, discord] = await Promise.all([startSlack(), startDiscord()]);
  const product = await rig.start({
    ...{ ...slack.settings, ...discord.settings, SCAN_INTERVAL: "24h" },
    ...{ RESEND_WEBHOOK_SECRET: WEBHOOK_SECRET, GITHUB_WEBHOOK_SECRET: WEBHOOK_SECRET },
  });
  configure({ AUTH_SECRET, BASE_URL: product.url });
  rig.resend.requestsPerSecond = 100_000;

  const [repo, published] = [rig.github.addRepo("acme/project-1"), rig.npm.addPackage("package-2")];
  for (let minor = 0; minor < 10; minor++) {
    repo.release(`v1.${minor}.0`, { publishedAt: ago((10 - minor) * DAY) });
    published.publish(`1.${minor}.0`, { at: ago((10 - minor) * DAY) });
  }
  const team = Object.assign(slack.addTeam("Team", [...SLACK_SCOPES]), { id: "TEAM1" });
  const room = team.addChannel("releases", { id: "ROOM1" });
  const secret = encryptJson({ token: team.token, grantedAt: 0 });
  await rig.query(`UPDATE "ChatInstall" SET secret = $1 WHERE id = 1`, [secret]);

  const as = async (user: number) => signedInBy(await cookieFor(sessionOf(user)));
  const member = await as(1);

  /** As the first user, who is an operator, unless it has headers. */
  async function ask(path: string, init: RequestInit = {}) {
    const response = await fetch(product.url + path, { headers: member, redirect: "manual", ...init });
    const text = await response.text();
    if (response.status >= 400 || response.headers.get("location")?.startsWith("/login"))
      throw new Error(`${path} answered ${response.status}: ${text.slice(0, 200)}`);
    return text;
  }
  const send = (path: string, body: object = {}, init: RequestInit = {}) =>
    ask(path, { method: "POST", body: JSON.stringify(body), ...init });

  return {
    ...{ rig, product, slack, discord, repo, published, team, room, as, ask, send },
    byKey: { headers: { "x-api-key": product.apiKey } },
    /** Fills in a page's form, as a browser without JavaScript does. */
    async submit(path: string, fields: Record<string, string>) {
      const body = new FormData();
      const hidden = /<input type="hidden" name="(\$ACTION[^"]*)"(?: value="([^"]*)")?/g;
      for (const [, name, value = ""] of (await ask(path, { headers: {} })).matchAll(hidden))
        body.set(name!, value.replaceAll("&quot;", '"'));
      for (const [name, value] of Object.entries(fields)) body.set(name, value);
      await ask(path, { method: "POST", body, headers: { origin: product.url } });
    },
    fromResend(type: string, user: number) {
      const event = { type, data: { email_id: `mail-${user}`, to: [`user-${user}@example.com`] } };
      const at = new Date();
      const headers = {
        "svix-id": "1",
        "svix-timestamp": String(Math.floor(at.getTime() / 1000)),
        "svix-signature": new Webhook(WEBHOOK_SECRET).sign("1", at, JSON.stringify(event)),
      };
      return send("/api/webhooks/resend", event, { headers });
    },
    fromGitHub() {
      const event = { repository: { full_name: repo.fullName } };
      const digest = createHmac("sha256", WEBHOOK_SECRET).update(JSON.stringify(event)).digest("hex");
      const headers = { "x-github-event": "release", "x-hub-signature-256": `sha256=${digest}` };
      return send("/api/webhooks/github", event, { headers });
    },
    close: () => Promise.all([slack.close(), discord.close()]),
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
