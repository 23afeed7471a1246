// Until `install` has run there is only Node.js, so packages and TypeScript are imported where they are used.
import { pathToFileURL } from "node:url";
import { inPackage } from "../paths.mjs";
import { findBrowser } from "../system/browser.mjs";
import { loadDotEnv } from "../system/dotenv.mjs";
import { fail, stopWithParent } from "../system/exit.mjs";
import { listeningProblem } from "../system/ports.mjs";
import { build } from "./build.mjs";
import { generate, install, isInstalled } from "./install.mjs";
import { run, tool } from "./step.mjs";

/** Lets later imports be TypeScript, and returns what ends that. */
const allowTypeScript = async () => (await import("tsx/esm/api")).register();

/** @param {string} file */
const runFile = (file) => import(pathToFileURL(inPackage(file)).href);

/** Spares the wait for an install when the port is taken. The launcher checks all settings afterwards. */
async function installToServe() {
  const port = Number(process.env.PORT?.trim() || 3000);
  if (!isInstalled() && Number.isInteger(port) && port > 0 && port < 65536) {
    const problem = await listeningProblem(process.env.HOST?.trim() || "127.0.0.1", port);
    if (problem) fail(problem);
  }
  await install();
}

async function checkSetupFromSource() {
  const forbidTypeScript = await allowTypeScript();
  const { checkSetup } = await import("../launcher/check-setup");
  await checkSetup();
  await forbidTypeScript();
}

async function installAndBuild() {
  await install();
  await build();
}

/** @type {Record<string, () => Promise<unknown>>} */
const scripts = {
  generate,
  build: installAndBuild,

  async start() {
    loadDotEnv();
    await installToServe();
    await build(checkSetupFromSource);
    process.argv.splice(2, 0, "start");
    await runFile("dist/shipbell.js");
  },

  async shipbell() {
    await installAndBuild();
    await runFile("dist/shipbell.js");
  },

  async dev() {
    loadDotEnv();
    await installToServe();
    await allowTypeScript();
    const { develop } = await import("../launcher/develop");
    await develop();
  },

  async demo() {
    await installToServe();
    await build();
    await allowTypeScript();
    await runFile("bin/demo/index.ts");
  },

  async bench() {
    await installAndBuild();
    await allowTypeScript();
    await runFile("bench/index.ts");
  },

  async test() {
    await installAndBuild();
    await run(tool("vitest", "run"), { env: { NODE_ENV: "test" } });
    if (!(await findBrowser())) await run(tool("playwright", "install", "chromium"));
    await run(tool("playwright", "test"));
  },

  async migration() {
    await allowTypeScript();
    const { writeMigration } = await import("../migration/index");
    await writeMigration(process.argv[2]);
  },
};

/** @param {string} name */
export async function runScript(name) {
  stopWithParent();
  const script = scripts[name] ?? fail(`Name one of these scripts: ${Object.keys(scripts).join(", ")}.`);
  await script().catch(fail);
}
