import { AppError } from "@/lib/errors";
import { db, type Role } from "@/lib/platform/db";
import { isOperator, type Actor } from "./actor";

function signedIn(actor: Actor) {
  if (actor.kind !== "user") throw new AppError("unauthorized");
  return actor;
}

/** For what concerns a whole account, or lets someone in. No API key may, or it could widen or outlive itself. */
export function requireUser(actor: Actor) {
  const user = signedIn(actor);
  if (user.key) throw new AppError("needs_session");
  return user;
}

/** Anyone who is signed in, or has a workspace's key or API_KEY. */
export function requireKnown(actor: Actor) {
  if (actor.kind !== "operator") signedIn(actor);
}

/** The actor's membership. To anyone else, a workspace and all that is in it does not exist. */
export async function requireMember(actor: Actor, workspaceId: number, role: Role = "member") {
  const { userId, key } = signedIn(actor);
  const member =
    (!key || key.workspaceId === workspaceId) &&
    (await db().member.findUnique({
      where: { workspaceId_userId: { workspaceId, userId } },
      include: { workspace: true, user: true },
    }));
  if (!member) throw new AppError("not_found");
  if (role === "owner" && member.role !== "owner") throw new AppError("forbidden");
  return member;
}

/** An operator who is signed in, or API_KEY. */
export function requireOperator(actor: Actor) {
  if (actor.kind === "visitor") throw new AppError("unauthorized");
  if (!isOperator(actor)) throw new AppError("not_found");
}
