import { existsSync, readFileSync } from "node:fs";
import { inPackage } from "../paths.mjs";
import { stamp } from "./sources.mjs";
import { run, step, tool } from "./step.mjs";

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
const packagesIn = (lockfile) => JSON.parse(readFileSync(inPackage(lockfile), "utf8")).packages;

/** Compares the lockfile with npm's own record, which it writes when an install is complete. */
export function isInstalled() {
  const record = "node_modules/.package-lock.json";
  if (!existsSync(inPackage(record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn("package-lock.json")).every(([place, wanted]) =>
    installed[place] ? installed[place].version === wanted.version : place === "" || wanted.optional,
  );
}

export async function install() {
  // No install script is needed, and Prisma's would download an engine from outside npm.
  const flags = ["--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
  await step("Installing dependencies", isInstalled, () => run(["npm", "ci", ...flags], { quiet: true }));
  await generate();
}

export async function generate() {
  const client = stamp("lib/platform/generated", ["prisma/schema.prisma", "package-lock.json"]);
  // Generating never runs the native engine, but Prisma would download it unless given some executable.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  await step("Generating the database client", client.isCurrent, () =>
    client.remake(() => run(tool("prisma", "generate"), { quiet: true, env })),
  );
}
