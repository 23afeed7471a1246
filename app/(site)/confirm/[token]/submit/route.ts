import { backToPage } from "@/app/(site)/token-page";
import { readFields } from "@/lib/api/body";
import { handle } from "@/lib/api/handle";
import { confirmByLink } from "@/lib/subscriptions/by-link";
import { requestSample } from "@/lib/subscriptions/request-sample";

export const POST = handle<{ token: string }>(async ({ request, actor, params: { token } }) => {
  const fields = Object(await readFields(request));
  const act = fields.intent === "sample" ? requestSample : confirmByLink;
  return backToPage("/confirm", token, act(actor, token));
});
