// Test files share a process, as loading the libraries costs more than most of them take. Each still gets
// our own modules, settings, singletons and clock afresh.
import { afterAll, vi } from "vitest";

const [environment, RealDate] = [{ ...process.env }, Date];

vi.resetModules();

afterAll(() => {
  for (const key of Object.getOwnPropertySymbols(globalThis))
    if (key.description?.startsWith("shipbell.")) Reflect.deleteProperty(globalThis, key);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, environment);
  globalThis.Date = RealDate;
});
