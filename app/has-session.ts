import { cookies } from "next/headers";
import { sessionCookieName } from "@/lib/accounts/authenticate";

/** By the cookie alone, which is enough to choose a label. */
export const hasSession = async () => (await cookies()).has(sessionCookieName());
