import { singleton } from "./singleton";

/** Callers in this process that ask the same thing at the same time get one answer between them. */
export function shareAnswer<T>(question: string, ask: () => Promise<T>) {
  const underWay = singleton("answers", () => new Map<string, Promise<unknown>>());
  if (!underWay.has(question))
    underWay.set(
      question,
      ask().finally(() => underWay.delete(question)),
    );
  return underWay.get(question) as Promise<T>;
}
