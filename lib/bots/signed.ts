import { createHmac, createPublicKey, verify } from "node:crypto";
import { readBody } from "@/lib/api/body";
import { AppError } from "@/lib/errors";
import { MINUTE, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { matchesSecret } from "@/lib/platform/secrets";

/** The body of a request that is fresh and truly signed. A click in Slack brings its whole view along. */
async function signedBody(
  request: Request,
  header: string,
  isSigned: (body: Buffer, timestamp: string) => boolean,
) {
  const timestamp = request.headers.get(header) ?? "";
  const isFresh = Math.abs(Date.now() - Number(timestamp) * SECOND) <= 5 * MINUTE;
  const body = isFresh && (await readBody(request, MEGABYTE));
  if (body && isSigned(body, timestamp)) return body.toString();
  throw new AppError("bad_signature");
}

export const slackBody = (request: Request) =>
  signedBody(request, "x-slack-request-timestamp", (body, timestamp) => {
    const secret = config().SLACK_SIGNING_SECRET;
    const expected =
      secret && `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:`).update(body).digest("hex")}`;
    return matchesSecret(request.headers.get("x-slack-signature"), expected);
  });

export const discordBody = (request: Request) =>
  signedBody(request, "x-signature-timestamp", (body, timestamp) => {
    const [hex, signature] = [config().DISCORD_PUBLIC_KEY, request.headers.get("x-signature-ed25519") ?? ""];
    if (!hex || !/^[\da-f]{128}$/i.test(signature)) return false;
    const x = Buffer.from(hex, "hex").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    return verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, Buffer.from(signature, "hex"));
  });
