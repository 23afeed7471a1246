import { invalidField, isAppError } from "@/lib/errors";
import { maxFileBytes, type Upload } from "@/lib/newsletters/imports/upload";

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
