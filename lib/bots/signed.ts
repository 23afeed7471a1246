import { createHmac, createPublicKey, verify } from "node:crypto";
import { readBody } from "@/lib/api/body";
import { AppError } from "@/lib/errors";
import { MINUTE, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { matchesSecret } from "@/lib/platform/secrets";

/** A click in Slack brings its whole view along. */
const bodyOf = (request: Request) => readBody(request, MEGABYTE);

function requireSignature(request: Request, header: string, isSigned: (timestamp: string) => boolean) {
  const timestamp = request.headers.get(header) ?? "";
  const isFresh = Math.abs(Date.now() - Number(timestamp) * SECOND) <= 5 * MINUTE;
  if (!isFresh || !isSigned(timestamp)) throw new AppError("bad_signature");
}

const requireSlack = (request: Request, body: Buffer) =>
  requireSignature(request, "x-slack-request-timestamp", (timestamp) => {
    const secret = config().SLACK_SIGNING_SECRET;
    const expected =
      secret && `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:`).update(body).digest("hex")}`;
    return matchesSecret(request.headers.get("x-slack-signature"), expected);
  });

export async function slackBody(request: Request) {
  const body = await bodyOf(request);
  requireSlack(request, body);
  return body.toString();
}

/** Null for Slack's check of the site's certificate, which it need not sign. */
export async function slackCommandForm(request: Request) {
  const body = await bodyOf(request);
  const form = Object.fromEntries(new URLSearchParams(body.toString()));
  if (form.ssl_check) return null;
  requireSlack(request, body);
  return form;
}

export async function discordBody(request: Request) {
  const body = await bodyOf(request);
  requireSignature(request, "x-signature-timestamp", (timestamp) => {
    const hex = config().DISCORD_PUBLIC_KEY;
    const signature = request.headers.get("x-signature-ed25519") ?? "";
    if (!hex || !/^[\da-f]{128}$/i.test(signature)) return false;
    const x = Buffer.from(hex, "hex").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    return verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, Buffer.from(signature, "hex"));
  });
  return body.toString();
}
