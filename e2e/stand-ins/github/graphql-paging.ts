import { GraphQLError } from "graphql";

export interface PageArgs {
  first?: number | null;
  last?: number | null;
  after?: string | null;
  before?: string | null;
}

export const typedError = (type: string, message: string) =>
  new GraphQLError(message, { extensions: { type } });

const cursorAt = (index: number) => Buffer.from(String(index + 1)).toString("base64url");

function positionOf(cursor: string) {
  const position = Number(Buffer.from(cursor, "base64url").toString());
  if (!Number.isInteger(position) || position < 1)
    throw typedError("INVALID_CURSOR_ARGUMENTS", `\`${cursor}\` does not appear to be a valid cursor.`);
  return position;
}

export function connection(field: string, { first, last, after, before }: PageArgs, items: unknown[]) {
  const size = first ?? last;
  if (size != null && (size < 1 || size > 100))
    throw typedError(
      "EXCESSIVE_PAGINATION",
      `Requesting ${size} records on the \`${field}\` connection is outside the limit of 1 to 100 records.`,
    );

  let start = after ? positionOf(after) : 0;
  let end = Math.min(before ? positionOf(before) - 1 : Infinity, items.length);
  if (first) end = Math.min(end, start + first);
  if (last) start = Math.max(start, end - last);
  return { field, items, start, end, bounded: size != null };
}

type Page = ReturnType<typeof connection>;

function nodes({ field, items, start, end, bounded }: Page) {
  if (bounded) return items.slice(start, end);
  throw typedError(
    "MISSING_PAGINATION_BOUNDARIES",
    `You must provide a \`first\` or \`last\` value to properly paginate the \`${field}\` connection.`,
  );
}

/** `totalCount` can be read without `first` or `last`; the items cannot. */
export const connectionFields = {
  totalCount: ({ items }: Page) => items.length,
  nodes,
  edges: (page: Page) => nodes(page).map((node, index) => ({ node, cursor: cursorAt(page.start + index) })),
  pageInfo: ({ items, start, end }: Page) => ({
    hasPreviousPage: start > 0,
    hasNextPage: end < items.length,
    startCursor: start < end ? cursorAt(start) : null,
    endCursor: start < end ? cursorAt(end - 1) : null,
  }),
};
