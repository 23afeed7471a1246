import { parseJson, readBody } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { MEGABYTE } from "@/lib/platform/http";
import { noteGitHubEvent } from "@/lib/scanning/note-github-event";

export const POST = handle(async ({ request }) => {
  const { headers } = request;
  const body = await readBody(request, 4 * MEGABYTE);
  // GitHub offers two content types, and the form is its default.
  const isForm = headers.get("content-type")?.includes("form-urlencoded");
  const parse = () =>
    parseJson(isForm ? (new URLSearchParams(body.toString()).get("payload") ?? "") : body.toString());
  await noteGitHubEvent(headers.get("x-github-event"), headers.get("x-hub-signature-256"), body, parse);
  return json({ ok: true });
});
