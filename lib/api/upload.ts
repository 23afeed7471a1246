import { invalidField, isAppError, refusal } from "@/lib/errors";
import { maxFileBytes, type Upload } from "@/lib/newsletters/imports/upload";
import { MINUTE } from "@/lib/platform/clock";
import { MEGABYTE, readUpTo } from "@/lib/platform/http";

/** Others wait while a body comes. */
const PATIENCE = 2 * MINUTE;

export async function readBytes({ headers, body }: Request, maxBytes: number, what: string) {
  const tooLarge = refusal("file", `${what} may be at most ${maxBytes / MEGABYTE} MB.`, "too_large");
  if (Number(headers.get("content-length")) > maxBytes) throw tooLarge;
  // Through a pipe, as cancelling the body itself waits for its next chunk, which may never come.
  const chunks = body?.pipeThrough(new TransformStream(), { signal: AbortSignal.timeout(PATIENCE) }) ?? null;
  const bytes = await readUpTo(chunks as AsyncIterable<Uint8Array> | null, maxBytes).catch(() => {
    throw refusal("file", `The upload was cut short, or took more than ${PATIENCE / MINUTE} minutes.`);
  });
  if (!bytes) throw tooLarge;
  return bytes;
}

export function refuseForm(request: Request) {
  if (/^multipart\//i.test(request.headers.get("content-type") ?? ""))
    throw invalidField("file", "Send the file itself as the body, not a form that holds it.");
}

/** Hands a request's body to `read` as a file. */
export async function withUpload<Reply>(
  request: Request,
  query: unknown,
  read: (upload: Upload) => Promise<Reply>,
) {
  refuseForm(request);
  const reader = request.body?.getReader();
  async function* bytes() {
    for (let next; reader && !(next = await reader.read()).done;) yield next.value;
  }
  try {
    return await read({ query, size: Number(request.headers.get("content-length")), bytes: bytes() });
  } catch (error) {
    // A browser reads no answer until it has sent everything.
    if (isAppError(error) && error.code === "invalid_input") {
      let size = 0;
      for await (const chunk of bytes()) if ((size += chunk.length) > maxFileBytes()) break;
    }
    throw error;
  }
}
