import { backToPage } from "@/app/(site)/token-page";
import { readFields } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { messages } from "@/lib/api/messages";
import { changeOneByLink } from "@/lib/pace/digest-link";
import { undoByLink, unsubscribeByLink } from "@/lib/subscriptions/by-link";

export const POST = handle<{ token: string }>(async ({ request, actor, params: { token } }) => {
  const fields = Object(await readFields(request));
  // A mail client's own button (RFC 8058), which must not be redirected.
  if (fields["List-Unsubscribe"] === "One-Click") {
    await unsubscribeByLink(token);
    return json({ message: messages.unsubscribed });
  }
  if (fields.intent === "one") {
    const change = fields.keep ? "keep" : "drop";
    return backToPage("/unsubscribe", token, changeOneByLink(actor, token, change, Number(fields[change])));
  }
  const work = fields.intent === "undo" ? undoByLink(actor, token) : unsubscribeByLink(token);
  return backToPage("/unsubscribe", token, work);
});
