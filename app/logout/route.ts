import { signOut } from "@/lib/api/auth";
import { handle } from "@/lib/api/handle";

export const POST = handle(({ request }) => signOut(request));
