import { randomBytes } from "node:crypto";
import { NextRequest, NextResponse } from "next/server";
import { handle, seeOther } from "@/lib/api/handle";
import { installSlack, slackAuthorizeUrl } from "@/lib/chat/installs/install-slack";
import { config } from "@/lib/platform/config";
import { matchesSecret } from "@/lib/platform/secrets";
import { requireBot } from "./require-bot";

const COOKIE = "shipbell-slack-state";
const STATE_SECONDS = 30 * 60;

export const startSlackInstall = handle(async () => {
  requireBot("slack");
  const state = randomBytes(32).toString("hex");
  const response = NextResponse.redirect(slackAuthorizeUrl(state), {
    status: 302,
    headers: { "cache-control": "no-store" },
  });
  const secure = config().BASE_URL.startsWith("https:");
  response.cookies.set(COOKIE, state, {
    httpOnly: true,
    sameSite: "lax",
    secure,
    path: "/slack",
    maxAge: STATE_SECONDS,
  });
  return response;
});

/** Only the browser that began an install can finish it. */
export const finishSlackInstall = handle(async ({ request: { url, headers }, query }) => {
  requireBot("slack");
  if (!matchesSecret(query.state, new NextRequest(url, { headers }).cookies.get(COOKIE)?.value)) {
    const again = `${config().BASE_URL}/slack/install`;
    return new Response(`This install has expired, or began in another browser. Start again at ${again}`, {
      status: 400,
    });
  }
  const response = seeOther(query.code ? await installSlack(query.code) : "/chat/cancelled");
  response.headers.set("set-cookie", `${COOKIE}=; Path=/slack; Max-Age=0`);
  return response;
});
