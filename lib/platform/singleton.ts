const store = ((globalThis as Record<symbol, Map<string, unknown>>)[Symbol.for("shipbell")] ??= new Map());

/** One value per process. Next.js bundles a module more than once, so module state is not enough. */
export function singleton<T>(name: string, create: () => T): T {
  if (!store.has(name)) store.set(name, create());
  return store.get(name) as T;
}

/** Their next use makes them afresh. */
export const forgetSingletons = (...names: string[]) => names.forEach((name) => store.delete(name));
