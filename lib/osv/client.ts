import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { HttpFailure, MEGABYTE, request } from "@/lib/platform/http";
import { advisoryId, modifiedTime, readRecord } from "./record";

export const MOST_QUERIES = 1000;

/** OSV gave no answer that can be used. The message is fit to show. */
export class OsvFailure extends Error {
  override name = "OsvFailure";

  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

const unreadable = () => new OsvFailure("OSV's answer could not be read.");

async function ask(path: string, body?: object): Promise<unknown> {
  const { status, text } = await request(config().OSV_API_URL + path, {
    ...(body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    }),
    timeout: (body ? 25 : 10) * SECOND,
    maxBytes: 32 * MEGABYTE,
  }).catch((error: unknown) => {
    throw error instanceof HttpFailure ? new OsvFailure(`OSV could not be asked. ${error.message}`) : error;
  });
  if (status !== 200) throw new OsvFailure(`OSV answered with an error (${status}).`, status);
  try {
    return JSON.parse(text);
  } catch {
    throw unreadable();
  }
}

export interface Query {
  package: { ecosystem: string; name: string };
  version?: string;
  page_token?: string;
}

const batchReply = z.object({
  results: z.array(
    z.object({
      vulns: z.array(z.object({ id: advisoryId, modified: modifiedTime })).nullish(),
      next_page_token: z.string().max(4000).nullish(),
    }),
  ),
});

/** A result for each query, in order. Nothing else ties the two together, so a short answer is none. */
export async function queryBatch(queries: Query[]) {
  const results = batchReply.safeParse(await ask("/v1/querybatch", { queries })).data?.results;
  if (results?.length !== queries.length) throw unreadable();
  return results;
}

export async function fetchRecord(id: string) {
  const read = await readRecord(await ask(`/v1/vulns/${encodeURIComponent(id)}`));
  if (!read) throw unreadable();
  return read;
}
