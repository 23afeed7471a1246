import { config } from "@/lib/platform/config";
import type { Meter, Setback } from "../source";
import { budgets, Refused, ways } from "./api";
import { setbackOf } from "./failures";
import { restClient, type RestClient } from "./rest-client";

export async function bestWay(meter: Meter): Promise<keyof typeof budgets> {
  if (!config().GITHUB_TOKEN || (await meter.isSetAside(ways.token))) return "anonymous";
  return (await meter.isSetAside(ways.graphql)) ? "rest" : "graphql";
}

export const bestRestClient = async (meter: Meter) =>
  restClient((await bestWay(meter)) === "anonymous" ? budgets.anonymous : budgets.rest, meter);

/** Asks over REST, and again without the token where GitHub refuses it. */
export const asking = async <T>(
  meter: Meter,
  ask: (client: RestClient) => Promise<T>,
): Promise<T | Setback> =>
  ask(await bestRestClient(meter))
    .catch((error: unknown) => {
      if (error instanceof Refused) return ask(restClient(budgets.anonymous, meter));
      throw error;
    })
    .catch(setbackOf);
