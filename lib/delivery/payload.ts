// A sealed batch as it is stored. A hundred digests repeat their sections, so they are compressed first.
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { decryptJson, encryptJson } from "@/lib/platform/secrets";
import type { Sealed } from "./seal";

const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

export const packPayload = (sealed: Sealed) =>
  encryptJson(brotliCompressSync(JSON.stringify(sealed), QUICKLY).toString("base64"));

export const unpackPayload = (payload: Uint8Array): Sealed =>
  JSON.parse(brotliDecompressSync(Buffer.from(decryptJson<string>(payload), "base64")).toString());
