// What the npm scripts run. It and all that it imports up front need nothing but Node.js.
import { generate } from "./bootstrap/install.mjs";
import { fail, stopWithParent } from "./system/exit.mjs";

const [script = "", ...args] = process.argv.slice(2);

/** Lets later imports be TypeScript. */
async function allowTypeScript() {
  const { register } = await import("tsx/esm/api");
  register();
}

/** @type {Record<string, () => Promise<unknown>>} */
const scripts = {
  generate,

  async migration() {
    await allowTypeScript();
    const { writeMigration } = await import("./migration/index");
    await writeMigration(args[0]);
  },
};

stopWithParent();
await scripts[script]?.().catch(fail);
