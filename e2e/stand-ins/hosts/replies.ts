import { hash } from "node:crypto";
import type { Exchange, Reply } from "../http";

export const NOT_FOUND: Reply = { status: 404, body: { message: "404 Not Found" } };

/** Gives the reply a validator, and answers 304 to a request that has it. */
export function withEtag({ headers }: Exchange, reply: Reply): Reply {
  const etag = `W/"${hash("md5", reply.json ?? JSON.stringify(reply.body))}"`;
  return headers["if-none-match"] === etag
    ? { status: 304, headers: { etag } }
    : { ...reply, headers: { ...reply.headers, etag } };
}

/** The page that `page` and a size parameter ask for, and the address of the next. */
export function pageOf<Item>(url: URL, items: Item[], sizeName: string, usual: number, most: number) {
  const number = Number(url.searchParams.get("page") ?? 1);
  const size = Math.min(most, Number(url.searchParams.get(sizeName) ?? usual));
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const offset = (number - 1) * size;
  return {
    items: items.slice(offset, offset + size),
    offset,
    next: offset + size < items.length ? next.href : null,
  };
}

export const linkTo = (next: string | null): Record<string, string> =>
  next ? { link: `<${next}>; rel="next"` } : {};
