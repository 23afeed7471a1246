import { SECOND } from "@/lib/platform/clock";
import { HttpFailure } from "@/lib/platform/http";
import type { Details, Package, Registry } from "./registry";
import { Refusal, type Client } from "./client";
import type { Budget, Meter } from "../../source";

interface Batch {
  budget: Budget;
  meter: Meter;
  /** Pauses the whole source. */
  pause(until?: Date): Promise<Date>;
}

/** How long a package of which nothing is known yet waits for its turn. */
const FIRST_WAIT = 2 * SECOND;

/** The version that speaks for the package. */
function newestOf({ versioning }: Registry, { versions }: Package) {
  const entries = versions.map(({ tag, withdrawn = false }) => ({
    tag,
    withdrawn,
    flagged: false,
    at: null,
  }));
  const highest = () =>
    versions
      .map(({ tag }) => tag)
      .sort(versioning.compare)
      .at(-1)!;
  return versioning.label(entries).latest ?? highest();
}

/** For one batch. Once their host is slow or busy, the rest of the batch goes without. */
export function createDetailer(registry: Registry, client: Client, { budget, meter, pause }: Batch) {
  const { id, title, details } = registry;
  const rate = details?.requestsPerSecond;
  const own = { ...budget, id: `${id}:details` };
  let resting = false;

  return {
    async takeTurn({ waits }: { waits: boolean }) {
      if (resting || !rate) return !resting;
      const taken =
        !(await meter.closedUntil(own)) && (await meter.takeTurn(own.id, rate, waits ? FIRST_WAIT : 0));
      resting ||= !taken;
      return taken;
    },

    /** Null when they are to be asked for again. */
    async read(found: Package & { name: string }): Promise<Details | null> {
      try {
        return (
          (await details!.read({ ...found, newest: newestOf(registry, found) }, client.getQuickly)) ?? {}
        );
      } catch (error) {
        const isBusy = error instanceof Refusal && error.status === 429;
        resting ||= isBusy || (error instanceof HttpFailure && error.kind === "timeout");
        if (isBusy)
          await (rate
            ? meter.pause(own, `${title} asks us to slow down.`, error.retryAt)
            : pause(error.retryAt));
        return null;
      }
    },
  };
}

export type Detailer = ReturnType<typeof createDetailer>;
