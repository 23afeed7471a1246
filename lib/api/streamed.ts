import { Readable } from "node:stream";

const TYPES = { json: "application/json", csv: "text/csv; charset=utf-8", yaml: "application/yaml" };

/** A response that is written as it is read. With a name, the browser saves it. */
export const streamed = (pieces: AsyncIterable<string> | string[], type: keyof typeof TYPES, name?: string) =>
  new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, {
    headers: {
      "content-type": TYPES[type],
      "cache-control": "no-store",
      ...(name && { "content-disposition": `attachment; filename="${name}.${type}"` }),
    },
  });
