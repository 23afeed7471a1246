// The cookie by which the confirm page knows the browser that asked, where it needs no second click.
import { randomUUID } from "node:crypto";
import { cookies } from "next/headers";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { CONFIRM_WITHIN } from "@/lib/subscriptions/tokens";

const NAME = "shipbell-browser";

export const browserMark = async () => (await cookies()).get(NAME)?.value;

/** Keeps a mark that is there, so that earlier links stay one click too. */
export async function markBrowser() {
  const mark = (await browserMark()) || randomUUID();
  (await cookies()).set(NAME, mark, {
    httpOnly: true,
    sameSite: "lax",
    secure: config().BASE_URL.startsWith("https:"),
    maxAge: CONFIRM_WITHIN / SECOND,
  });
  return mark;
}
