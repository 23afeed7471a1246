import type { Setback } from "../evidence";
import type { Budget, Meter } from "../source";
import { budgets, Refused } from "./api";
import { readingOf } from "./failures";
import { restClient, type RestClient } from "./rest-client";

/** Says which of REST's budgets to spend. */
export type BudgetFor = (meter: Meter) => Promise<Budget>;

/** Asks over REST, and again without the token where GitHub refuses it. */
export const askingWith =
  (budgetFor: BudgetFor) =>
  async <T>(meter: Meter, ask: (client: RestClient) => Promise<T>): Promise<T | Setback> =>
    ask(restClient(await budgetFor(meter), meter))
      .catch((error: unknown) => {
        if (error instanceof Refused) return ask(restClient(budgets.anonymous, meter));
        throw error;
      })
      .catch(readingOf);
