import { z } from "zod";
import { validate } from "@/lib/errors/validate";
import { DAY } from "@/lib/platform/clock";
import { deriveToken, hashToken } from "@/lib/platform/secrets";

export const CONFIRM_WITHIN = 7 * DAY;

export const tokenSchema = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .describe("64 lower-case hex digits, from a link in a mail.");

/** By the key of the Delivery that carries it. */
export const confirmToken = (deliveryKey: string) => deriveToken(deliveryKey);

export const unsubscribeToken = (subscriptionId: number, target: string) =>
  deriveToken(`unsubscribe:${subscriptionId}:${target}`);

/** Whether a link is being opened in the browser that asked for it. */
export const isSameBrowser = (browser: string | undefined, browserHash: Uint8Array | null) =>
  !!browser && !!browserHash && hashToken(browser).equals(browserHash);

/** What a token from outside is looked up by. */
export const lookUpHash = (token: unknown) => hashToken(validate(tokenSchema, token, "invalid_token"));
