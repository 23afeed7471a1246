import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  hash,
  randomBytes,
  timingSafeEqual,
} from "node:crypto";
import { required } from "./config";

const hmac = (purpose: string, secret = required("AUTH_SECRET")) =>
  createHmac("sha256", secret).update(purpose).digest();

/** 64 hex digits that only this installation can make, and always the same for one purpose. */
export const deriveToken = (purpose: string) => hmac(`token:${purpose}`).toString("hex");

export const hashToken = (token: string) => hash("sha256", token, "buffer");

/** Stored in the database, so that a start with another secret can be refused. */
export const secretFingerprint = (secret?: string) => hmac("fingerprint", secret).toString("hex");

export const mailboxKey = () => deriveToken("mailbox");

/** Compares in constant time. A secret that is not configured matches nothing. */
export function matchesSecret(given: string | null | undefined, expected: string | undefined) {
  return !!given && !!expected && timingSafeEqual(hashToken(given), hashToken(expected));
}

const IV_BYTES = 12;
const TAG_BYTES = 16;

export function encryptJson(value: unknown) {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv("aes-256-gcm", hmac("encryption"), iv);
  return Buffer.concat([iv, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()]);
}

export function decryptJson<T>(bytes: Uint8Array): T {
  const decipher = createDecipheriv("aes-256-gcm", hmac("encryption"), bytes.subarray(0, IV_BYTES));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  const plain = Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]);
  return JSON.parse(plain.toString());
}
