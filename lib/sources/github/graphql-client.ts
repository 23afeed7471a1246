import { z } from "zod";
import { config } from "@/lib/platform/config";
import type { Meter } from "../source";
import { ask, budgets, errorText, Refused, ways } from "./api";
import { Overloaded, parseReply, Unavailable } from "./failures";

const envelope = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z
    .array(
      z.object({ type: z.string().optional(), message: z.string(), path: z.array(z.unknown()).nullish() }),
    )
    .default([]),
});

async function query(meter: Meter, query: string, variables: object, connections: number) {
  const url = `${config().GITHUB_API_URL.replace(/\/api\/v3$/, "/api")}/graphql`;
  const points = Math.max(1, Math.round(connections / 100));
  const reply = await ask(budgets.graphql, meter, { url, graphql: { query, variables, points } });
  if (reply.status >= 500 && reply.status !== 501) throw new Overloaded(`GitHub answered ${reply.status}.`);
  if (reply.status === 200) {
    const { data, errors } = parseReply(envelope, reply.text);
    if (errors.some(isTooHeavy)) throw new Overloaded("GitHub could not finish the query.");
    if (data) return { data, errors };
  }
  const reason = `GitHub refuses GraphQL (${errorText(reply).slice(0, 200) || reply.status}), so checks use REST.`;
  await meter.setAside(ways.graphql, reason);
  throw new Refused(reason);
}

const isTooHeavy = ({ type, message, path }: z.output<typeof envelope>["errors"][number]) =>
  type === "RESOURCE_LIMITS_EXCEEDED" || (!path && /^Something went wrong|timeout|timed ?out/i.test(message));

/** What is asked of each repository in a query. */
export interface Selection {
  /** Its fields, given the GraphQL variable that holds the item's argument. */
  fields(argument: string): string;
  fragments: string;
  /** How many lists it opens, which is what GitHub charges for. */
  connections: number;
  /** How many ordinary checks one of these weighs. */
  weight: number;
}

export interface Item {
  name: string;
  argument?: string;
}

/** One query: each item's data, or the Error that is its alone. Throws when the whole query fails. */
export async function queryEach(meter: Meter, selection: Selection, items: Item[]) {
  const variables = Object.fromEntries(
    items.flatMap(({ name, argument }, index) => {
      const [owner, repository] = name.split("/");
      const given = { [`o${index}`]: owner, [`n${index}`]: repository, [`a${index}`]: argument };
      return Object.entries(given).filter(([, value]) => value !== undefined);
    }),
  );
  const declared = Object.keys(variables).map((name) => `$${name}: String!`);
  const aliases = items.map(
    (_, i) => `r${i}: repository(owner: $o${i}, name: $n${i}) { ${selection.fields(`$a${i}`)} }`,
  );
  const text = `query(${declared.join(", ")}) {\n${aliases.join("\n")}\n}\n${selection.fragments}`;
  const { data, errors } = await query(meter, text, variables, items.length * selection.connections);

  return items.map((_, index): unknown => {
    const error = errors.find(({ path }) => path?.[0] === `r${index}`);
    if (error?.type === "FORBIDDEN") return new Refused(error.message);
    if (error?.type === "NOT_FOUND" && error.path?.length === 1) return Unavailable.gone();
    if (error || !data[`r${index}`])
      return new Error(`GitHub reports an error (${error?.type ?? "no data"}).`);
    return data[`r${index}`];
  });
}

export const ping = (meter: Meter) => query(meter, "query { rateLimit { cost } }", {}, 0);
