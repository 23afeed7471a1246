import { z } from "zod";
import { idSchema, validate } from "@/lib/errors/validate";

const LIMIT = "Use a whole number from 1 to 100.";

/** Spread into the query schema of every list. */
export const paging = {
  limit: z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(100, LIMIT).default(25),
  after: z.string().max(500).optional().describe("The `next` of the page before."),
};

/** For a list whose cursor is an id. */
export const pagingById = { ...paging, after: idSchema.optional().describe(paging.after.description!) };

/** The query of such a list where it has no filters. */
export const listQuery = z.object(pagingById);

export function readListQuery(input: unknown) {
  const { limit, after = 0 } = validate(listQuery, input);
  return { limit, after: { gt: after }, take: limit + 1 };
}

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({
    items: z.array(item),
    next: z.string().nullable().describe("Pass as `after` for more. Null on the last page."),
  });

/** Takes up to `limit + 1` rows, the extra one showing that there are more. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string | number) {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? String(cursorOf(items.at(-1)!)) : null };
}
