import { backToPage } from "@/app/(site)/token-page";
import { readFields } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { messages } from "@/lib/api/messages";
import { undoByLink, unsubscribeByLink } from "@/lib/newsletters/readers/links";

export const POST = handle<{ token: string }>(async ({ request, actor, params: { token } }) => {
  const fields = Object(await readFields(request));
  // A mail client's own button (RFC 8058), which must not be redirected.
  if (fields["List-Unsubscribe"] === "One-Click") {
    await unsubscribeByLink(token);
    return json({ message: messages.unsubscribed });
  }
  const work = fields.intent === "undo" ? undoByLink(actor, token) : unsubscribeByLink(token);
  return backToPage("/unsubscribe", token, work);
});
