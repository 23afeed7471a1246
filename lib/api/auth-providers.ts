import type { Profile } from "next-auth";
import type { OAuthConfig } from "next-auth/providers";
import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { MEGABYTE, request } from "@/lib/platform/http";
import { githubWebOrigin } from "./github-origin";

const githubUser = z.object({ id: z.number(), login: z.string(), name: z.string().nullish() });
const githubEmails = z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }));

/** GitHub's user as OpenID Connect's claims. The address on a profile may be unverified, so it is not used. */
async function githubClaims(accessToken: string): Promise<Profile> {
  const read = async (path: string) => {
    const headers = { authorization: `Bearer ${accessToken}` };
    const reply = await request(config().GITHUB_API_URL + path, {
      headers,
      timeout: 10 * SECOND,
      maxBytes: MEGABYTE,
    });
    if (reply.status !== 200) throw new Error(`GitHub answered ${reply.status} for ${path}.`);
    return JSON.parse(reply.text);
  };
  const [user, emails] = await Promise.all([read("/user"), read("/user/emails")]);
  const { id, login, name } = githubUser.parse(user);
  const primary = githubEmails.parse(emails).find(({ primary }) => primary);
  return { sub: String(id), name: name ?? login, email: primary?.email, email_verified: primary?.verified };
}

function github(clientId: string): OAuthConfig<Profile> {
  const { GITHUB_API_URL, AUTH_GITHUB_SECRET } = config();
  const issuer = `${githubWebOrigin()}/login/oauth`;
  return {
    id: "github",
    name: "GitHub",
    type: "oauth",
    issuer,
    clientId,
    clientSecret: AUTH_GITHUB_SECRET,
    checks: ["pkce", "state"],
    authorization: { url: `${issuer}/authorize`, params: { scope: "user:email" } },
    token: `${issuer}/access_token`,
    userinfo: {
      url: `${GITHUB_API_URL}/user`,
      request: ({ tokens }: { tokens: { access_token: string } }) => githubClaims(tokens.access_token),
    },
  };
}

const oidc = (issuer: string): OAuthConfig<Profile> => ({
  id: "oidc",
  name: config().AUTH_OIDC_NAME,
  type: "oidc",
  issuer,
  clientId: config().AUTH_OIDC_ID,
  clientSecret: config().AUTH_OIDC_SECRET,
  checks: ["pkce", "state", "nonce"],
  // A provider need not put the address in the ID token, so it is read from the UserInfo endpoint.
  idToken: false,
});

/** Those that are configured. */
export function authProviders() {
  const { AUTH_GITHUB_ID, AUTH_OIDC_ISSUER } = config();
  return [
    ...(AUTH_GITHUB_ID ? [github(AUTH_GITHUB_ID)] : []),
    ...(AUTH_OIDC_ISSUER ? [oidc(AUTH_OIDC_ISSUER)] : []),
  ];
}
