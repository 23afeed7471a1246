// For the quick property tests of parsers.
import fc from "fast-check";
import { isAppError } from "@/lib/errors";

/** The same inputs on every run. */
export const SEEDED = { seed: 1, numRuns: 300 };

const AWKWARD = ["\0", "\ud800", "\udc00", "😀", "İ", "\u200b", " ", "\n", "%", "\\", "__proto__"];

/** Text made of a syntax's pieces, and now and then one that upsets any parser. */
export const mixOf = (pieces: string[], maxLength = 10) =>
  fc.string({
    unit: fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 8 }, fc.constantFrom(...AWKWARD)),
    maxLength,
    size: "max",
  });

/** PostgreSQL refuses a NUL, and half of a surrogate pair. JSON writes both as escapes. */
export const isStorable = (value: unknown) =>
  !/\\u(?:0000|d[89a-f])/.test(JSON.stringify(value ?? null).replaceAll("\\\\", ""));

/** Null for input that is refused with a message. Any other error is a fault. */
export async function unlessRefused<Result>(parse: () => Result) {
  try {
    return await parse();
  } catch (error) {
    if (isAppError(error)) return null;
    throw error;
  }
}
