import { serve } from "@/e2e/stand-ins/http";
import { config } from "@/lib/platform/config";
import { mailboxKey } from "@/lib/platform/secrets";

/** Answers the banner's button: ships a release, has the product check at once, and leads to the mailbox. */
export async function startControl(ship: () => string) {
  const { url } = await serve(0, async ({ url, log }) => {
    if (log.method !== "POST" || url.pathname !== "/ship")
      return { status: 404, body: { error: "Not found" } };
    const tag = ship();
    const { BASE_URL, HOST, PORT, CRON_SECRET } = config();
    const tick = await fetch(`http://${HOST}:${PORT}/api/cron/tick?all=true`, {
      method: "POST",
      headers: { authorization: `Bearer ${CRON_SECRET}` },
    });
    if (!tick.ok) return { status: 502, body: await tick.json() };
    return { status: 303, headers: { location: `${BASE_URL}/mailbox/${mailboxKey()}?shipped=${tag}` } };
  });
  return url;
}
