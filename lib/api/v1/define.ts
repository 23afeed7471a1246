import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { authenticate } from "@/lib/accounts/authenticate";
import { AppError } from "@/lib/errors";
import { idSchema, longIdSchema, topicIdSchema, validate } from "@/lib/errors/validate";
import { despiteDeadlock } from "@/lib/platform/deadlock";
import { atMost } from "@/lib/platform/in-turn";
import { readFields } from "../body";
import { handle, isFromAnotherSite, json } from "../handle";
import type { Operation } from "../operations";

type IdsOf<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, number> & IdsOf<Rest>
  : unknown;

interface Definition<Path extends string> extends Omit<Operation, "path" | "params" | "errors" | "security"> {
  /** Every `{name}` in it is a numeric id. */
  path: Path;
  /** Beyond those that every call can give. */
  errors?: Operation["errors"];
  /** The use case validates `input`, with the schema given here as `body` or `query`. */
  run(actor: Actor, ids: IdsOf<Path>, input: unknown, request: Request): Promise<unknown>;
}

const ID_SCHEMAS: Record<string, z.ZodType> = { deliveryId: longIdSchema, topicId: topicIdSchema };

/** A change to a large list holds one of the ten connections for seconds, and so does each that waits for its lock. */
const CHANGES_AT_ONCE = 4;

/** One call of /api/v1: its entry in the OpenAPI document, and its route handler. The dashboard uses the same calls. */
export function define<Path extends string>({ run, errors = [], ...described }: Definition<Path>) {
  const names = [...described.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name!);
  const params = z.object(Object.fromEntries(names.map((name) => [name, ID_SCHEMAS[name] ?? idSchema])));

  const handler = handle<unknown>(async ({ request, query, params: given }) => {
    const actor = await authenticate(request.headers);
    // A cookie goes along with whatever another site makes the browser ask.
    const byCookie = actor.kind === "user" ? !actor.key : actor.kind === "visitor" && actor.recipient;
    if (byCookie && described.method !== "get" && isFromAnotherSite(request)) throw new AppError("forbidden");
    const ids = validate(params, given ?? {}, "not_found") as IdsOf<Path>;
    async function answer() {
      const input = described.body ? await readFields(request) : query;
      const work = () => run(actor, ids, input, request);
      return described.method === "delete" ? despiteDeadlock(work) : work();
    }
    const waits = actor.kind === "user" && (described.method !== "get" || described.givesFile);
    const reply = await (waits ? atMost(CHANGES_AT_ONCE, `calls of ${actor.userId}`, answer) : answer());
    return reply instanceof Response ? reply : json(reply ?? { ok: true });
  });
  const operation: Operation = {
    ...described,
    params,
    security: "apiKey",
    errors: ["invalid_input", "unauthorized", "forbidden", "not_found", ...errors],
  };
  return { ...operation, handler };
}

/** The reply of a call whose use case returns nothing. */
export const done = z.object({ ok: z.literal(true) });
