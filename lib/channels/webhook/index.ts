import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { z } from "zod";
import { DAY, fromNow, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { addressField, byAddress } from "../address-field";
import { defineHook } from "../hook";
import { payloadOf } from "./payload";

const fields = z
  .object({
    url: addressField({ expected: "Enter an address that begins with https:// or http://." }).meta({
      title: "Endpoint URL",
      description: "It must answer a POST with 2xx within 15 seconds.",
      example: "https://example.com/hooks/releases",
    }),
  })
  .meta({
    title: "Webhook",
    description: "JSON for a program of your own, signed as Standard Webhooks describes.",
  });

interface Secret {
  url: string;
  key?: string;
  /** After a rotation it signs too, so that the receiver can change over without losing a message. */
  former?: { key: string; until: number };
}

function signatureHeaders({ key, former }: Secret, id: string, body: string) {
  const at = now();
  const keys = [key!, ...(former && former.until > Number(at) ? [former.key] : [])];
  return {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(Number(at) / SECOND)),
    "webhook-signature": keys.map((each) => new Webhook(each).sign(id, at, body)).join(" "),
  };
}

export const webhook = defineHook({
  id: "webhook",
  service: "The endpoint",
  form: {
    fields,
    secret: ({ url }): Secret => ({ url: url.href }),
    renew({ url, key: old }) {
      const key = `whsec_${randomBytes(32).toString("base64")}`;
      return {
        secret: { url, key, former: old ? { key: old, until: Number(fromNow(DAY)) } : undefined },
        shown: key,
      };
    },
  },
  identify: ({ url }) => byAddress(url, (host) => `Webhook to ${host}`),
  // Naming an address shows no consent, so a host gets little however many destinations lead to it.
  limits: { target: { count: 60, per: 10 * MINUTE }, lane: { count: 10, per: SECOND } },
  selfHosted: true,
  projectsPerMessage: 10,
  complete: true,
  deduplicatesFor: 3 * DAY,
  render: (content) => ({ full: payloadOf(content), lean: payloadOf(content, { lean: true }) }),
  request: (body, secret, id) => ({ url: secret.url, body, headers: signatureHeaders(secret, id, body) }),
});
