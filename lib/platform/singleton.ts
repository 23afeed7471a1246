/** One value per process. Next.js bundles a module more than once, so module state is not enough. */
export function singleton<T>(name: string, create: () => T): T {
  const store = globalThis as Record<symbol, unknown>;
  return (store[Symbol.for(`shipbell.${name}`)] ??= create()) as T;
}
