let missed = 0;

export const missedTargets = () => missed;

export const heading = (text: string) => console.log(`\n${text}`);

const format = (value: number) =>
  value.toLocaleString("en", {
    maximumSignificantDigits: value < 1000 ? 3 : 6,
    roundingPriority: "lessPrecision",
    maximumFractionDigits: value < 100 ? 2 : 0,
  });

/** Prints a figure, and how it stands to its target if it has one. */
export function figure(
  name: string,
  value: number,
  unit: string,
  target?: { atMost: number } | { atLeast: number },
) {
  let verdict = "";
  if (target) {
    const met = "atMost" in target ? value <= target.atMost : value >= target.atLeast;
    if (!met) missed++;
    verdict = `${met ? "met" : "MISSED"}: ${"atMost" in target ? `at most ${format(target.atMost)}` : `at least ${format(target.atLeast)}`}`;
  }
  console.log(`  ${name.padEnd(58)}${format(value).padStart(9)} ${unit.padEnd(9)}${verdict}`);
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export async function seconds(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
