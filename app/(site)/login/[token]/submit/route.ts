import { signInRoute } from "@/app/(site)/login/sign-in-route";
import { signInWithLink } from "@/lib/accounts/sign-in-with-link";

export const POST = signInRoute("/login", signInWithLink);
