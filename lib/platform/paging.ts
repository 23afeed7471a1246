import { z } from "zod";

const LIMIT = "Use a whole number from 1 to 100.";

/** Spread into the query schema of every list. */
export const paging = {
  limit: z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(100, LIMIT).default(25),
  after: z.string().max(500).optional().describe("The `next` of the page before."),
};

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
