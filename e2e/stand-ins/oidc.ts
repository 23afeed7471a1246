// An OpenID Connect provider on loopback, at which one person is signed in and agrees to everything.
import { OAuth2Server } from "oauth2-mock-server";

export async function startOidc() {
  const server = new OAuth2Server();
  await server.issuer.keys.generate("RS256");
  await server.start(0, "127.0.0.1");
  server.issuer.url = `http://127.0.0.1:${server.address().port}`;

  let claims: { sub: string; email?: string; email_verified?: boolean; name?: string };
  // In the code flow, the claims of the `email` and `profile` scopes come from the UserInfo endpoint.
  server.service.on("beforeTokenSigning", ({ payload }) => void (payload.sub = claims.sub));
  server.service.on("beforeUserinfo", (response) => void (response.body = claims));

  return {
    url: server.issuer.url,
    signInAs: (given: typeof claims) => void (claims = given),
    close: () => server.stop(),
  };
}
