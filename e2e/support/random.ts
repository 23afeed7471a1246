/** Whole numbers from 0 up to `below`, the same ones for the same seed. */
export const seeded = (seed: number) => (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;

export type Random = ReturnType<typeof seeded>;

export const shuffled = <T>(items: T[], random: Random) =>
  items.reduce<T[]>((mixed, item) => mixed.toSpliced(random(mixed.length + 1), 0, item), []);
