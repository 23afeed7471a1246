import { signInRoute } from "@/app/(site)/login/sign-in-route";
import { acceptInvitation } from "@/lib/workspaces/accept-invitation";

export const POST = signInRoute("/invite", acceptInvitation);
