import type { FieldError } from "@/lib/errors";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Answer<Data> =
  { ok: true; data: Data } | { ok: false; status: number; error: string; details: FieldError[] };

function encoded(body: unknown): RequestInit {
  if (body instanceof FormData) return { body };
  if (body instanceof Blob) return { body, headers: { "content-type": "application/octet-stream" } };
  return { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}

/** Calls /api/v1 as the signed-in user. It never throws: a lost connection is an answer with the status 0. */
export async function callApi<Data>(
  method: Method,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Answer<Data>> {
  try {
    const response = await fetch(path, { method, signal, ...encoded(body) });
    const data = await response.json().catch((error: unknown) => {
      // A host or proxy in front of the app refuses in its own words.
      if (response.status === 413) return { error: "That is more than this server takes in one request." };
      throw error;
    });
    if (response.ok) return { ok: true, data };
    const error = response.status === 401 ? "You are signed out. Reload the page to sign in." : data.error;
    return { ok: false, status: response.status, error, details: data.details ?? [] };
  } catch {
    return { ok: false, status: 0, error: "The server could not be reached. Try again.", details: [] };
  }
}
