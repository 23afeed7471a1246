import { serve, type Reply } from "@/e2e/stand-ins/http";
import { config } from "@/lib/platform/config";
import { mailboxKey } from "@/lib/platform/secrets";
import { storeOperatorLink } from "../launcher/login-link";
import { chatPage } from "./chat/page";
import type { ChatStory } from "./chat/story";
import { callProduct, tick } from "./product";

/** Has the product check at once, and leads to the mailbox. */
async function announce(tag: string): Promise<Reply> {
  const checked = await tick();
  if (!checked.ok) return { status: 502, body: await checked.json() };
  return {
    status: 303,
    headers: { location: `${config().BASE_URL}/mailbox/${mailboxKey()}?shipped=${tag}` },
  };
}

/** Uses a sign-in link of the demo user's, and hands its cookie on. A host's ports share their cookies. */
async function signIn(): Promise<Reply> {
  const { headers } = await callProduct(`${new URL(await storeOperatorLink()).pathname}/submit`, {
    method: "POST",
  });
  const cookie = headers.getSetCookie().find((each) => each.startsWith("shipbell-session")) ?? "";
  return { status: 303, headers: { location: `${config().BASE_URL}/dashboard`, "set-cookie": cookie } };
}

function answerChat(chat: ChatStory, method: string, path: string): Reply {
  if (method !== "POST")
    return { status: 200, headers: { "content-type": "text/html; charset=utf-8" }, json: chatPage(chat) };
  if (!chat.open() && path === "/chat/step") chat.step();
  return { status: 303, headers: { location: "/chat" } };
}

/** Answers the banner's buttons, under the product's own host name. */
export async function startControl(ship: () => string, chat: ChatStory) {
  const { url } = await serve(0, async ({ url, log }) => {
    if (log.method === "POST" && url.pathname === "/ship") return announce(ship());
    if (log.method === "POST" && url.pathname === "/sign-in") return signIn();
    if (url.pathname.startsWith("/chat")) return answerChat(chat, log.method, url.pathname);
    return { status: 404, body: { error: "Not found" } };
  });
  return url.replace("127.0.0.1", new URL(config().BASE_URL).hostname);
}
