import { refusal } from "@/lib/errors";
import { MANIFEST_LIMITS } from "@/lib/manifests";
import type { Upload } from "@/lib/stacks/sync/upload";
import { parseJson } from "./body";
import { readBytes } from "./upload";

/** Before the parser makes a File of each. The settings and the closing line have a boundary too. */
function checkParts(body: Buffer, boundary: string) {
  const { files } = MANIFEST_LIMITS;
  for (let count = 1, at = -1; (at = body.indexOf(`--${boundary}`, at + 1)) >= 0; count++)
    if (count > files + 2)
      throw refusal("file", `Send at most ${files.toLocaleString("en")} files at once.`, "too_large");
}

async function readForm(request: Request, boundary: string) {
  const body = await readBytes(request, MANIFEST_LIMITS.uploadBytes, "The files together");
  checkParts(body, boundary);
  const form = await new Response(body, { headers: request.headers }).formData().catch(() => {
    throw refusal("file", "The form is not valid, or was cut short.");
  });
  const files = [];
  let settings: unknown;
  for (const [field, part] of form) {
    if (typeof part !== "string")
      files.push({ path: part.name, bytes: new Uint8Array(await part.arrayBuffer()) });
    else if (field === "settings") settings = parseJson(part);
    else throw refusal("file", "A part of the form is text, not a file. With curl, write -F f=@PATH.");
  }
  if (files.length === 0) throw refusal("file", "The form holds no file.");
  return { files, settings };
}

/** A request's files: the parts of a form, or else the body itself, whatever type it claims. */
export const filesIn =
  (request: Request): Upload =>
  async () => {
    const type = request.headers.get("content-type") ?? "";
    const boundary = /^multipart\/form-data\s*;.*\bboundary="?([^";]+)/i.exec(type)?.[1];
    if (boundary) return readForm(request, boundary);
    const path = new URL(request.url).searchParams.get("filename") ?? "";
    return { files: [{ path, bytes: await readBytes(request, MANIFEST_LIMITS.fileBytes, "A file") }] };
  };
