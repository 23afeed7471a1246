import { getToken } from "next-auth/jwt";
import { ago, MINUTE, now } from "@/lib/platform/clock";
import { config, required } from "@/lib/platform/config";
import { db, type User } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { identify, keyIn, type Actor, type UserActor } from "./actor";

/** Browsers share cookies between the ports of a host, so each instance names its own. */
export function sessionCookieName() {
  const { protocol, port } = new URL(config().BASE_URL);
  return `${protocol === "https:" ? "__Host-" : ""}shipbell-session${port && `-${port}`}`;
}

export const actorOf = ({ id, email, isOperator }: User): UserActor => ({
  kind: "user",
  userId: id,
  email,
  isOperator: isOperator || (!!email && config().ADMIN_EMAILS.includes(email)),
});

async function byKey(key: string): Promise<Actor | null> {
  const found = await db().apiKey.findUnique({
    where: { keyHash: hashToken(key) },
    include: { user: true },
  });
  if (!found) return null;
  if (!found.lastUsedAt || found.lastUsedAt < ago(MINUTE)) {
    await db().apiKey.updateMany({ where: { id: found.id }, data: { lastUsedAt: now() } });
  }
  // A workspace's key is never the operator's, whoever made it.
  return {
    ...actorOf(found.user),
    isOperator: false,
    key: { workspaceId: found.workspaceId },
  };
}

/** The id of the Session that a request's cookie names. */
export async function sessionIdIn(headers: Pick<Headers, "get">) {
  const req = { headers: { cookie: headers.get("cookie") ?? "" } };
  const token = await getToken({ req, cookieName: sessionCookieName(), secret: required("AUTH_SECRET") });
  return typeof token?.sessionId === "string" ? token.sessionId : null;
}

async function sessionIn(headers: Pick<Headers, "get">) {
  const id = await sessionIdIn(headers);
  return id
    ? db().session.findFirst({ where: { id, expiresAt: { gt: now() } }, include: { user: true } })
    : null;
}

/** Who is behind a request: by its key if it has one, else by its cookie. */
export async function authenticate(headers: Pick<Headers, "get">): Promise<Actor> {
  const stranger = identify(headers);
  if (stranger.kind !== "visitor") return stranger;
  const key = keyIn(headers);
  if (key) return (await byKey(key)) ?? stranger;
  const session = await sessionIn(headers);
  return session?.user ? actorOf(session.user) : { ...stranger, recipient: session?.recipient ?? undefined };
}
