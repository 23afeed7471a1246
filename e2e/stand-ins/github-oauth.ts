// GitHub's web application flow, as in "Authorizing OAuth apps", and the two calls that say who signed in.
import { hash, randomUUID } from "node:crypto";
import { serve, type Exchange, type Reply } from "./http";

interface Person {
  id: number;
  login: string;
  email: string;
  verified: boolean;
}

export async function startGitHubOAuth() {
  const app = { id: "github-client", secret: "github-secret" };
  const codes = new Map<string, URLSearchParams>();
  const scopes = new Map<string, string>();
  /** With nobody, the request is denied. */
  let person: Person | undefined;

  function authorize({ url: { searchParams: asked } }: Exchange): Reply {
    if (asked.get("client_id") !== app.id) return { status: 404 };
    const code = randomUUID();
    codes.set(code, asked);
    const answer = new URLSearchParams(person ? { code } : { error: "access_denied" });
    answer.set("state", asked.get("state")!);
    return { status: 302, headers: { location: `${asked.get("redirect_uri")}?${answer}` } };
  }

  // GitHub reports these errors with the status 200.
  function exchangeCode({ headers, body }: Exchange) {
    if (headers.authorization !== `Basic ${btoa(`${app.id}:${app.secret}`)}`)
      return { error: "incorrect_client_credentials" };
    const form = new URLSearchParams(body);
    const asked = codes.get(form.get("code")!);
    codes.delete(form.get("code")!);
    const challenge = hash("sha256", form.get("code_verifier") ?? "", "base64url");
    if (asked?.get("code_challenge") !== challenge) return { error: "bad_verification_code" };
    if (asked.get("redirect_uri") !== form.get("redirect_uri")) return { error: "redirect_uri_mismatch" };
    const [token, scope] = [`gho_${randomUUID()}`, asked.get("scope") ?? ""];
    scopes.set(`Bearer ${token}`, scope);
    return { access_token: token, scope, token_type: "bearer" };
  }

  function readUser({ url, headers }: Exchange): Reply {
    const scope = scopes.get(headers.authorization!);
    if (scope === undefined) return { status: 401, body: { message: "Bad credentials" } };
    const { id, login, email, verified } = person!;
    if (url.pathname === "/user") return { status: 200, body: { id, login, name: null, email } };
    if (url.pathname === "/user/emails" && scope.includes("user:email"))
      return { status: 200, body: [{ email, verified, primary: true, visibility: "public" }] };
    return { status: 404, body: { message: "Not Found" } };
  }

  const { url, close } = await serve(0, async (exchange) => {
    const { pathname } = exchange.url;
    if (pathname === "/login/oauth/authorize") return authorize(exchange);
    if (pathname === "/login/oauth/access_token") return { status: 200, body: exchangeCode(exchange) };
    return readUser(exchange);
  });
  return { url, app, close, signInAs: (given?: Person) => void (person = given) };
}
