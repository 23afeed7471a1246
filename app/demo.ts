import type { Demo } from "@/components/site/demo-banner";
import { config } from "@/lib/platform/config";
import { mailboxKey } from "@/lib/platform/secrets";

/** Null outside `npm run demo`, which gives the address of its control server with the samples in the query. */
export function currentDemo(): Demo | null {
  const { SHIPBELL_DEMO_URL } = config();
  if (!SHIPBELL_DEMO_URL) return null;
  const { origin, searchParams } = new URL(SHIPBELL_DEMO_URL);
  return {
    samples: searchParams.getAll("sample"),
    stargazer: searchParams.get("stargazer") ?? "",
    signInUrl: `${origin}/sign-in`,
    chatUrl: `${origin}/chat`,
    shipUrl: `${origin}/ship`,
    mailboxPath: `/mailbox/${mailboxKey()}`,
  };
}
