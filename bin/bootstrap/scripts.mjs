// Until `install` has run there is only Node.js, so packages and TypeScript are imported where they are used.
import { pathToFileURL } from "node:url";
import { inPackage } from "../paths.mjs";
import { findBrowser } from "../system/browser.mjs";
import { loadDotEnv } from "../system/dotenv.mjs";
import { fail, stopWithParent } from "../system/exit.mjs";
import { listeningProblem } from "../system/ports.mjs";
import { build, nextBuild } from "./build.mjs";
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

async function vercel() {
  if (!process.env.VERCEL)
    fail("VERCEL is not set. Turn on System Environment Variables in the Vercel project's settings.");
  await install();
  await allowTypeScript();
  const { deployToVercel } = await import("../deploy/vercel");
  await deployToVercel(nextBuild);
}

/** @type {Record<string, () => Promise<unknown>>} */
const scripts = {
  generate,
  vercel,
  build: process.env.VERCEL ? vercel : installAndBuild,

  async prepare() {
    // npm also runs this after each install in a checkout. It sets this variable only when it needs the
    // package itself: to pack it, or to install it from a git URL or a folder.
    if (process.env.npm_package_resolved) await installAndBuild();
  },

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

  async "test:package"() {
    await installAndBuild();
    await allowTypeScript();
    await runFile("e2e/package.ts");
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
