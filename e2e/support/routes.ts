import { API_KEY } from "./world";

interface Options {
  method?: string;
  query?: Record<string, string>;
  params?: object;
  /** An object is sent as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** Calls a route handler as Next.js would, with the operator's key unless the headers say otherwise. */
export async function call(handler, { method, query, params, body, headers }: Options = {}) {
  const isRaw = typeof body === "string" || body instanceof URLSearchParams || body instanceof FormData;
  const request = new Request(`http://localhost:3000/?${new URLSearchParams(query)}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: isRaw ? body : JSON.stringify(body),
    headers: headers ?? { "x-api-key": API_KEY },
  });
  const response: Response = await handler(request, { params: Promise.resolve(params) });
  const text = await response.text();
  return { status: response.status, body: text && JSON.parse(text), headers: response.headers };
}
