import { z } from "zod";
import { idSchema, validate } from "@/lib/errors/validate";
import { paging } from "@/lib/platform/paging";

/** The query of a list that is in order of id. */
export const listQuery = z.object({
  ...paging,
  after: idSchema.optional().describe(paging.after.description!),
});

export function readListQuery(input: unknown) {
  const { limit, after = 0 } = validate(listQuery, input);
  return { limit, after: { gt: after }, take: limit + 1 };
}
