import { AppError, invalidField } from "@/lib/errors";
import { readUpTo } from "@/lib/platform/http";

export const MAX_BODY_BYTES = 100 * 1024;

export async function readBody(request: Request, maxBytes = MAX_BODY_BYTES) {
  const fits = Number(request.headers.get("content-length")) <= maxBytes;
  const body = fits && (await readUpTo(request.body as AsyncIterable<Uint8Array> | null, maxBytes));
  if (body) return body;
  throw new AppError("too_large", {
    details: [{ field: "body", message: `Send at most ${maxBytes / 1024} KB.` }],
  });
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw invalidField("body", "The body is not valid JSON.");
  }
}

/** The fields of a JSON or form body. */
export async function readFields(request: Request) {
  const body = await readBody(request);
  const type = request.headers.get("content-type") ?? "";
  const text = new TextDecoder().decode(body);
  // `curl -d` labels JSON as a form.
  if (!/form-urlencoded|form-data/i.test(type) || /^\s*\{/.test(text)) return parseJson(text);
  const form = await new Response(body, { headers: { "content-type": type } }).formData().catch(() => {
    throw invalidField("body", "The body is not a valid form.");
  });
  return Object.fromEntries(form);
}
