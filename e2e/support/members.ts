// Users made straight in the database in force, for tests that are not about signing in.
import { randomBytes } from "node:crypto";
import { encode } from "next-auth/jwt";
import { actorOf, sessionCookieName } from "@/lib/accounts/authenticate";
import { createUser } from "@/lib/accounts/create-user";
import { startSession } from "@/lib/accounts/sessions";
import { required } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";

/** The cookie of a browser that has this session. */
export async function cookieFor(sessionId: string) {
  const name = sessionCookieName();
  return { name, value: await encode({ token: { sessionId }, secret: required("AUTH_SECRET"), salt: name }) };
}

export const signedInBy = ({ name, value }: { name: string; value: string }) => ({
  cookie: `${name}=${value}`,
});

export async function createMember(email: string | null = "ada@example.com", { isOperator = false } = {}) {
  const { user, workspaceId } = await db().$transaction((tx) => createUser(tx, { email, isOperator }));
  const destinations = await db().destination.findMany({ where: { workspaceId } });
  const idOf = (channel: string) => destinations.find((destination) => destination.channel === channel)?.id;

  const apiKey = `sb_${randomBytes(32).toString("hex")}`;
  await db().apiKey.create({
    data: {
      workspaceId,
      userId: user.id,
      name: "Tests",
      keyHash: hashToken(apiKey),
      hint: apiKey.slice(-4),
      createdAt: new Date(),
    },
  });
  return {
    user,
    actor: actorOf(user),
    workspaceId,
    inboxId: idOf("inbox")!,
    emailId: idOf("email"),
    cookie: await cookieFor(await startSession(user.id)),
    apiKey,
  };
}
