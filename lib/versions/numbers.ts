/** A missing number counts as zero. */
export function compareNumbers(a: number[], b: number[]) {
  for (let place = 0; place < Math.max(a.length, b.length); place++) {
    const order = (a[place] ?? 0) - (b[place] ?? 0);
    if (order) return order;
  }
  return 0;
}

/** `[1, 2]` for `1.2-rc.3`, and none for text that does not start with a digit. */
export const leadingNumbers = (text: string) => /^\d+(?:\.\d+)*/.exec(text)?.[0].split(".").map(Number) ?? [];
