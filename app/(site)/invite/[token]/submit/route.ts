import { signInRoute } from "@/app/(site)/login/sign-in-route";
import { authenticate } from "@/lib/accounts/authenticate";
import { acceptInvitation } from "@/lib/workspaces/accept-invitation";

export const POST = signInRoute("/invite", async (token, request) =>
  acceptInvitation(await authenticate(request.headers), token),
);
