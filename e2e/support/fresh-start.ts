// Test files share a process, as loading the libraries costs more than most of them take. Each still gets
// our own modules, settings, singletons and clock afresh.
import { afterAll, vi } from "vitest";

const [environment, RealDate] = [{ ...process.env }, Date];

// Work that the last file left running keeps its own modules, and with them its own singletons.
vi.resetModules();
Reflect.deleteProperty(globalThis, Symbol.for("shipbell"));

afterAll(() => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, environment);
  globalThis.Date = RealDate;
});
