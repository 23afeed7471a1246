import { statSync } from "node:fs";

/** Adds the settings in `.env` that the real environment does not have. */
export function loadDotEnv() {
  if (statSync(".env", { throwIfNoEntry: false })?.isFile()) process.loadEnvFile(".env");
}
