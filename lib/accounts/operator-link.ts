// Apart from issue-login-link.ts, so that the launcher can print a link without loading Prisma.
import { randomBytes } from "node:crypto";
import { fromNow, HOUR } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { hashToken } from "@/lib/platform/secrets";

export const LINK_LASTS = HOUR;

/** A link and the SignInLink to store for it. With no address it is for the first of ADMIN_EMAILS, else the built-in operator. */
export function operatorLink(email: string | null) {
  const { BASE_URL, ADMIN_EMAILS } = config();
  const token = randomBytes(32).toString("hex");
  return {
    url: `${BASE_URL}/login/${token}`,
    row: {
      tokenHash: hashToken(token),
      email: email ?? ADMIN_EMAILS[0] ?? null,
      fromOperator: true,
      expiresAt: fromNow(LINK_LASTS),
    },
  };
}
