import { readBody } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { noteMailEvent } from "@/lib/delivery/note-mail-event";

export const POST = handle(async ({ request }) => {
  await noteMailEvent(request.headers, await readBody(request));
  return json({ ok: true });
});
