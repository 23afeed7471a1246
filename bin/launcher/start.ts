import { pathToFileURL } from "node:url";
import { config } from "@/lib/platform/config";
import { stopServing } from "@/lib/platform/shutdown";
import { inPackage } from "../paths.mjs";
import type { BannerLine } from "./banner";
import { launch } from "./launch";

async function serveBuild() {
  const { HOST, PORT } = config();
  Object.assign(process.env, { HOSTNAME: HOST, PORT, NEXT_MANUAL_SIG_HANDLE: "true" });
  await import(pathToFileURL(inPackage("dist/app/server.js")).href);
  process.title = "shipbell";
}

/**
 * Runs the built product in this process, with the settings in force. Resolves once it is ready.
 * `prepare` has the migrated database to itself first.
 */
export async function start(extraLines?: BannerLine[], prepare = async () => {}) {
  // Next.js has no setting to keep its own banner back.
  const print = console.log;
  console.log = () => {};
  await launch({ start: () => prepare().then(serveBuild), stop: stopServing }, extraLines);
  console.log = print;
}
