import { z } from "zod";

const TRIES = 3;

/** Prisma's own code differs between a model's query and a raw one. PostgreSQL's does not. */
const deadlock = z.object({
  meta: z.object({ driverAdapterError: z.object({ cause: z.object({ originalCode: z.literal("40P01") }) }) }),
});

/** A cascading deletion locks rows in an order of its own, so PostgreSQL may undo it, or what it crosses. */
export async function despiteDeadlock<Result>(work: () => Promise<Result>) {
  for (let tried = 1; ; tried++) {
    try {
      return await work();
    } catch (error) {
      if (tried === TRIES || !deadlock.safeParse(error).success) throw error;
    }
  }
}
