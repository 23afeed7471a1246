import { existsSync } from "node:fs";
import path from "node:path";

// The shell is Chromium without its windows, and takes a quarter less work.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** The Chromium that browser tests drive. Undefined when Playwright has to install its own. */
export async function findBrowser() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (onPath) return onPath;

  if (process.platform === "linux" && process.arch === "x64") {
    // Only when it believes itself on Lambda does this package bring the libraries that a bare system lacks.
    process.env.AWS_EXECUTION_ENV = "AWS_Lambda_nodejs22.x";
    return (await import("@sparticuz/chromium")).default.executablePath();
  }
  const own = (await import("@playwright/test")).chromium.executablePath();
  return existsSync(own) ? own : undefined;
}
