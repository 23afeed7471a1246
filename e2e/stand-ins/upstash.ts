import type { IncomingHttpHeaders } from "node:http";
import { parseJson, serve } from "./http";

type Redis = { sendCommand(command: string[]): Promise<unknown> };

function toBase64(result: unknown): unknown {
  if (Array.isArray(result)) return result.map(toBase64);
  return typeof result === "string" && result !== "OK" ? Buffer.from(result).toString("base64") : result;
}

/** Upstash's REST protocol in front of a real Redis: a command in the path or the body, or several at /pipeline. */
export async function startUpstash(redis: Redis, token: string) {
  const requests: IncomingHttpHeaders[] = [];

  const server = await serve(0, async ({ url, headers, body }) => {
    requests.push(headers);
    if (headers.authorization !== `Bearer ${token}`) {
      return { status: 401, body: { error: "WRONGPASS invalid password" } };
    }

    async function execute(command: unknown) {
      if (!Array.isArray(command) || command.length === 0) return { error: "ERR failed to parse command" };
      return redis.sendCommand(command.map(String)).then(
        (result) => ({ result: headers["upstash-encoding"] === "base64" ? toBase64(result) : result }),
        (error: Error) => ({ error: error.message }),
      );
    }

    const given = parseJson(body);
    if (url.pathname === "/pipeline" && Array.isArray(given)) {
      return { status: 200, body: await Promise.all(given.map(execute)) };
    }
    const inPath = url.pathname.slice(1).split("/").map(decodeURIComponent);
    const reply = await execute(url.pathname === "/" ? given : body ? [...inPath, body] : inPath);
    return { status: "error" in reply ? 400 : 200, body: reply };
  });

  return { url: server.url, requests, close: server.close };
}
