import { randomBytes } from "node:crypto";
import { config } from "@/lib/platform/config";
import { githubWebOrigin } from "./github-origin";

/** Browsers hold every redirect after a form to the policy, so it names where signing in leads. */
function formTargets() {
  const { AUTH_GITHUB_ID, AUTH_OIDC_ISSUER, SHIPBELL_DEMO_URL } = config();
  const urls = [AUTH_GITHUB_ID && githubWebOrigin(), AUTH_OIDC_ISSUER, SHIPBELL_DEMO_URL];
  const origins = urls.flatMap((url) => (url ? new URL(url).origin : []));
  // An issuer may pass the browser on to hosts that no setting names, such as a company's own sign-in page.
  return AUTH_OIDC_ISSUER ? [...origins, "https:"] : origins;
}

/** A page's security headers, with a new nonce. */
export function pageHeaders({ allowsEval, showsPosts }: { allowsEval: boolean; showsPosts?: boolean }) {
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString("base64")}' 'strict-dynamic'${allowsEval ? " 'unsafe-eval'" : ""}`,
    // Menus are placed by inline styles, and the mailbox shows mail, which has no others.
    "style-src 'self' 'unsafe-inline'",
    `img-src 'self' data:${showsPosts ? " https:" : ""}`,
    ["form-action 'self'", ...formTargets()].join(" "),
    "frame-ancestors 'none'",
    "base-uri 'none'",
    "object-src 'none'",
  ];
  return {
    "Content-Security-Policy": policy.join("; "),
    ...(config().BASE_URL.startsWith("https:") && { "Strict-Transport-Security": "max-age=31536000" }),
  };
}
