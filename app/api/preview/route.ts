import { lookUp } from "@/app/(site)/look-up";
import { readFields } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";

/** The subscribe form's live preview. A POST, because a pasted clone address may hold a password. */
export const POST = handle(async ({ request, actor }) =>
  json(await lookUp(actor, await readFields(request))),
);
