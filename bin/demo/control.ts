import { serve, type Reply } from "@/e2e/stand-ins/http";
import { config } from "@/lib/platform/config";
import { mailboxKey } from "@/lib/platform/secrets";
import { storeOperatorLink } from "../launcher/login-link";

const post = (path: string, headers = {}) =>
  fetch(`http://${config().HOST}:${config().PORT}${path}`, { method: "POST", headers, redirect: "manual" });

/** Has the product check at once, and leads to the mailbox. */
async function announce(tag: string): Promise<Reply> {
  const { BASE_URL, CRON_SECRET } = config();
  const tick = await post("/api/cron/tick?all=true", { authorization: `Bearer ${CRON_SECRET}` });
  if (!tick.ok) return { status: 502, body: await tick.json() };
  return { status: 303, headers: { location: `${BASE_URL}/mailbox/${mailboxKey()}?shipped=${tag}` } };
}

/** Uses a sign-in link of the demo user's, and hands its cookie on. A host's ports share their cookies. */
async function signIn(): Promise<Reply> {
  const { headers } = await post(`${new URL(await storeOperatorLink()).pathname}/submit`);
  const cookie = headers.getSetCookie().find((each) => each.startsWith("shipbell-session")) ?? "";
  return { status: 303, headers: { location: `${config().BASE_URL}/dashboard`, "set-cookie": cookie } };
}

/** Answers the banner's buttons, under the product's own host name. */
export async function startControl(ship: () => string) {
  const { url } = await serve(0, async ({ url, log }) => {
    if (log.method === "POST" && url.pathname === "/ship") return announce(ship());
    if (log.method === "POST" && url.pathname === "/sign-in") return signIn();
    return { status: 404, body: { error: "Not found" } };
  });
  return url.replace("127.0.0.1", new URL(config().BASE_URL).hostname);
}
