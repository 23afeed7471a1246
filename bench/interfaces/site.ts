import { createHmac } from "node:crypto";
import pg from "pg";
import { Webhook } from "standardwebhooks";
import { startDiscord } from "@/e2e/stand-ins/discord";
import { startHooks } from "@/e2e/stand-ins/hooks";
import { startOidc } from "@/e2e/stand-ins/oidc";
import { startSlack } from "@/e2e/stand-ins/slack";
import { cookieFor, signedInBy } from "@/e2e/support/members";
import { SLACK_SCOPES } from "@/lib/channels";
import { ago, DAY } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { encryptJson } from "@/lib/platform/secrets";
import { AUTH_SECRET, type Rig } from "../rig";
import { lockfileOf, sessionOf } from "./fill";

const WEBHOOK_SECRET = `whsec_${btoa("a secret for both webhooks")}`;

/** The product on a filled database, with the first workspace's first two projects and its Slack team at the stand-ins. */
export async function startSite(rig: Rig, workspaces: number) {
  const [slack, discord, hooks, oidc] = await Promise.all([
    startSlack(),
    startDiscord(),
    startHooks(),
    startOidc(),
  ]);
  const product = await rig.start({
    ...{ ...slack.settings, ...discord.settings, ...hooks.settings, SCAN_INTERVAL: "24h" },
    ...{ AUTH_OIDC_ISSUER: oidc.url, AUTH_OIDC_ID: "bench", AUTH_OIDC_SECRET: "bench" },
    ...{ RESEND_WEBHOOK_SECRET: WEBHOOK_SECRET, GITHUB_WEBHOOK_SECRET: WEBHOOK_SECRET },
  });
  configure({ AUTH_SECRET, BASE_URL: product.url });
  rig.resend.requestsPerSecond = 100_000;

  const client = new pg.Client({ connectionString: rig.databaseUrl, options: "-c timezone=UTC" });
  // If a feature fails, the database stops under it, which must not hide that failure.
  await client.on("error", () => {}).connect();
  const sql = async (text: string, values?: unknown[]) => (await client.query(text, values)).rows;

  /** An odd project, which is a repository, and the package that comes after it. */
  function addUpstream(project: number) {
    const name = `package-${project + 1}`;
    const [repo, published] = [rig.github.addRepo(`acme/project-${project}`), rig.npm.addPackage(name)];
    for (let minor = 0; minor < 10; minor++) {
      repo.release(`v1.${minor}.0`, { publishedAt: ago((10 - minor) * DAY), body: "- Mend a crash" });
      published.publish(`1.${minor}.0`, { at: ago((10 - minor) * DAY) });
    }
    repo.push({ "package-lock.json": lockfileOf(name, "1.0.0") });
    return { repo, published };
  }
  async function addTeam(workspace: number) {
    const team = Object.assign(slack.addTeam("Team", [...SLACK_SCOPES]), { id: `TEAM${workspace}` });
    team.addChannel("releases", { id: `ROOM${workspace}` });
    const secret = encryptJson({ token: team.token, grantedAt: 0 });
    await sql(`UPDATE "ChatInstall" SET secret = $1 WHERE id = $2`, [secret, workspace]);
    return team;
  }
  const [{ repo, published }, team] = [addUpstream(1), await addTeam(1)];

  const as = async (user: number) => signedInBy(await cookieFor(sessionOf(user)));
  const member = await as(1);

  const requests: string[] = [];

  /** As the first user, who is an operator, unless it has headers. A refusal throws, unless it is `expected`. */
  async function request(path: string, { expected, ...init }: RequestInit & { expected?: RegExp } = {}) {
    requests.push(`${init.method ?? "GET"} ${path}`);
    const response = await fetch(product.url + path, { headers: member, redirect: "manual", ...init });
    const [text, location] = [await response.text(), response.headers.get("location") ?? ""];
    const outcome = `${response.status} ${location}`;
    if (expected ? !expected.test(outcome) : /^[45]| \/login/.test(outcome))
      throw new Error(`${path} answered ${outcome}: ${text.slice(0, 300)}`);
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
    return { text, location, cookie: cookies.join("; ") };
  }
  const ask = async (...given: Parameters<typeof request>) => (await request(...given)).text;
  const send = (path: string, body: object = {}, init: RequestInit = {}) =>
    ask(path, { method: "POST", body: JSON.stringify(body), ...init });

  return {
    ...{ rig, workspaces, product, slack, discord, hooks, oidc, repo, published, team, requests },
    ...{ sql, addUpstream, addTeam, as, request, ask, send },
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
    close: () => Promise.all([client.end(), slack.close(), discord.close(), hooks.close(), oidc.close()]),
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
