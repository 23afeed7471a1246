import { z } from "zod";
import { isTimeZone, ZONE_HINT } from "@/lib/calendar/time";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { requireUser } from "./access";
import type { Actor } from "./actor";
import { nameOrEmpty } from "./name";

export const accountView = z.object({
  id: z.number(),
  email: z.string().nullable().describe("Null for the built-in operator."),
  name: z.string().nullable(),
  timeZone: z.string(),
  isOperator: z.boolean(),
  createdAt: z.iso.datetime(),
});
export type AccountView = z.infer<typeof accountView>;

export const accountChange = z
  .object({
    name: nameOrEmpty.optional().describe("Empty removes it."),
    timeZone: z.string(ZONE_HINT).refine(isTimeZone, ZONE_HINT).optional(),
  })
  .meta({ example: { name: "Ada", timeZone: "Europe/London" } });

export async function viewAccount(actor: Actor): Promise<AccountView> {
  const { userId, isOperator } = requireUser(actor);
  const { id, email, name, timeZone, createdAt } = await db().user.findUniqueOrThrow({
    where: { id: userId },
  });
  return { id, email, name, timeZone, isOperator, createdAt: createdAt.toISOString() };
}

export async function updateAccount(actor: Actor, input: unknown) {
  const { userId } = requireUser(actor);
  const { name, timeZone } = validate(accountChange, input);
  await db().user.update({ where: { id: userId }, data: { name: name === "" ? null : name, timeZone } });
  return viewAccount(actor);
}
