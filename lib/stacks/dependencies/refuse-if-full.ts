import { AppError } from "@/lib/errors";
import { takeTurns, type Stack, type Transaction } from "@/lib/platform/db";
import { figure } from "@/lib/utils/figures";
import { MOST_DEPENDENCIES, MOST_RATIONED } from "../limits";

const LIMITS = [
  { most: MOST_DEPENDENCIES, what: "dependencies" },
  { most: MOST_RATIONED, what: "actions and images", sources: ["github", "docker"] },
];

type Rows = { source: string }[];

/** Refuses a change that would take an owner of the stack past a limit. */
export async function refuseIfFull(tx: Transaction, { workspaceId }: Stack, added: Rows, removed: Rows) {
  for (const { most, what, sources } of LIMITS) {
    const count = (rows: Rows) => rows.filter(({ source }) => sources?.includes(source) ?? true).length;
    const more = count(added) - count(removed);
    if (more <= 0) continue;
    const owners = await tx.member.findMany({
      where: { workspaceId, role: "owner" },
      orderBy: { userId: "asc" },
    });
    for (const { userId } of owners) {
      await takeTurns(tx, `dependencies:${userId}`);
      const workspace = { members: { some: { userId, role: "owner" as const } } };
      const held = await tx.dependency.count({
        where: { stack: { workspace }, source: sources && { in: sources } },
      });
      const message = `All the stacks of one owner hold at most ${figure(most)} ${what}.`;
      if (held + more > most) throw new AppError("too_large", { message });
    }
  }
}
