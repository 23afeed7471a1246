import { backToPage } from "@/app/(site)/token-page";
import { readFields } from "@/lib/api/body";
import { handle } from "@/lib/api/handle";
import { verifyDestination, withdrawConsent } from "@/lib/destinations/verify";

export const POST = handle<{ token: string }>(async ({ request, params: { token } }) => {
  const { intent } = Object(await readFields(request));
  return backToPage(
    "/verify",
    token,
    intent === "withdraw" ? withdrawConsent(token) : verifyDestination(token),
  );
});
