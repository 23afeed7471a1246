import { cp, rm } from "node:fs/promises";
import path from "node:path";
import { inPackage } from "../paths.mjs";
import { stamp } from "./sources.mjs";
import { run, step, tool } from "./step.mjs";

const SOURCES = [
  ...["app", "bin", "components", "emails", "lib", "prisma/schema.prisma"],
  ...["instrumentation.ts", "next.config.ts", "postcss.config.mjs", "tsconfig.json", "package-lock.json"],
];

const STANDALONE = inPackage(".next/standalone");
const APP = inPackage("dist/app");

/**
 * Next.js also copies `.env`, and any file of the checkout that it guesses the server may read.
 * @param {string} file
 */
function isNeeded(file) {
  const name = path.relative(STANDALONE, file);
  const isImageLibrary = /^node_modules\/(sharp|@img)$/.test(name);
  return /^(server\.js|package\.json|\.next|node_modules|)(\/|$)/.test(name) && !isImageLibrary;
}

async function buildApp() {
  await run(tool("next", "build"), { quiet: true, env: { NODE_ENV: "production" } });
  await rm(APP, { recursive: true, force: true });
  await cp(STANDALONE, APP, { recursive: true, dereference: true, filter: isNeeded });
  await cp(inPackage(".next/static"), path.join(APP, ".next/static"), { recursive: true });
  await rm(STANDALONE, { recursive: true, force: true });
}

async function buildLauncher() {
  const esbuild = await import("esbuild");
  await esbuild.build({
    absWorkingDir: inPackage("."),
    entryPoints: ["bin/shipbell.ts"],
    outdir: "dist",
    bundle: true,
    platform: "node",
    format: "esm",
    // The bundled CommonJS packages need `require`.
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  });
  await esbuild.stop();
}

/**
 * Makes `dist`: the `shipbell` command and the server that it runs.
 * @param {() => Promise<void>} [beforehand] Runs only if there is something to build.
 */
export async function build(beforehand) {
  const built = stamp("dist", SOURCES);
  if (!built.isCurrent()) await beforehand?.();
  await step("Building", built.isCurrent, () =>
    built.remake(async () => {
      await buildApp();
      await buildLauncher();
    }),
  );
}
