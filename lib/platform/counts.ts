/** Adds up records of counts, field by field. */
export function sumCounts<Name extends string>(
  zero: Record<Name, number>,
  all: Partial<Record<Name, number>>[],
) {
  const names = Object.keys(zero) as Name[];
  const sums = names.map((name) => [name, all.reduce((sum, counts) => sum + (counts[name] ?? 0), 0)]);
  return Object.fromEntries(sums) as Record<Name, number>;
}
