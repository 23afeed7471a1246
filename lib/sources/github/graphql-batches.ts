import { fromNow, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { singleton } from "@/lib/platform/singleton";
import type { Meter } from "../source";
import { Postponed, Refused } from "./api";
import { ping, queryEach, type Item, type Selection } from "./graphql-client";

const MIN_BATCH = 5;
const MAX_BATCH = 100;
const QUICK = 3 * SECOND;

const sizing = () => singleton("github-batch", () => ({ size: MAX_BATCH / 2, growFrom: new Date(0) }));

/** How many repositories one ordinary query names. It follows how GitHub copes. */
export const batchSize = () => sizing().size;

function growAfter(ms: number) {
  if (ms < QUICK && now() >= sizing().growFrom) sizing().size = Math.min(MAX_BATCH, batchSize() * 2);
}

function shrinkTo(weight: number) {
  const size = Math.min(batchSize(), Math.max(MIN_BATCH, weight));
  Object.assign(sizing(), { size, growFrom: fromNow(10 * MINUTE) });
}

const succeeds = (attempt: Promise<unknown>) =>
  attempt.then(
    () => true,
    () => false,
  );

/** Each item's data, or the Error that is its alone, in order. A query that fails is halved. */
export async function queryRepositories(meter: Meter, selection: Selection, items: Item[]) {
  const answers: unknown[] = [];
  let halvedTo = 0;

  // In an outage, halving would only turn one failed request into hundreds.
  async function isOutage(failed: Item[]) {
    if (!halvedTo) return !(await succeeds(ping(meter)));
    const other = items.at(-1)!;
    return (
      failed.length === 1 && failed[0] !== other && !(await succeeds(queryEach(meter, selection, [other])))
    );
  }

  while (answers.length < items.length) {
    const count = halvedTo || Math.max(1, Math.floor(batchSize() / selection.weight));
    const part = items.slice(answers.length, answers.length + count);
    const startedAt = Date.now();
    try {
      answers.push(...(await queryEach(meter, selection, part)));
      if (!halvedTo && part.length === count) growAfter(Date.now() - startedAt);
    } catch (error) {
      if (error instanceof Postponed || error instanceof Refused || (await isOutage(part))) {
        return items.map((_, index) => answers[index] ?? error);
      }
      const isToBlame = part.length === 1 && halvedTo;
      if (isToBlame) answers.push(new Refused("GitHub cannot answer for it in GraphQL."));
      halvedTo = isToBlame ? 0 : Math.ceil(part.length / 2);
    }
  }
  if (halvedTo && items.length > 1) shrinkTo(halvedTo * selection.weight);
  return answers;
}
