import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { inPackage } from "../paths.mjs";
import { stamp } from "./sources.mjs";
import { run, step, tool } from "./step.mjs";

const SOURCES = [
  ...["app", "bin", "components", "emails", "lib", "prisma/schema.prisma", "proxy.ts"],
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
  const isLibraryTest = /node_modules\/.+\/(tests?|fixtures|test\.js)$/.test(name);
  const isServer = /^(server\.js|package\.json|\.next|node_modules|)(\/|$)/.test(name);
  return isServer && !isImageLibrary && !isLibraryTest;
}

/** Next.js notes where it was built, which a package that runs elsewhere must neither need nor tell. */
async function forgetCheckout() {
  const checkout = path.resolve(inPackage("."));
  for (const name of ["server.js", ".next/required-server-files.json"]) {
    const file = path.join(APP, name);
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(`"${checkout}`, '".'));
  }
}

/** @param {{ quiet?: boolean }} [options] */
export const nextBuild = (options) =>
  run(tool("next", "build"), { ...options, env: { NODE_ENV: "production" } });

async function buildApp() {
  await nextBuild({ quiet: true });
  await rm(APP, { recursive: true, force: true });
  await cp(STANDALONE, APP, { recursive: true, dereference: true, filter: isNeeded });
  await cp(inPackage(".next/static"), path.join(APP, ".next/static"), { recursive: true });
  await forgetCheckout();
  await rm(STANDALONE, { recursive: true, force: true });
}

async function buildLauncher() {
  for (const name of await readdir(inPackage("dist")))
    if (name.endsWith(".js")) await rm(inPackage(`dist/${name}`));
  const esbuild = await import("esbuild");
  await esbuild.build({
    absWorkingDir: inPackage("."),
    entryPoints: ["bin/shipbell.ts"],
    outdir: "dist",
    bundle: true,
    platform: "node",
    format: "esm",
    // A command loads only its own code. The chunks stay directly in `dist`, as `inPackage` needs.
    splitting: true,
    define: { "process.env.NODE_ENV": '"production"' },
    // Its main file hides its `require` calls from bundlers.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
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
