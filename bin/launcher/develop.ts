import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { config, SetupError } from "@/lib/platform/config";
import { inPackage } from "../paths.mjs";
import { launch } from "./launch";

/** Runs `next dev`, which reloads on change, on the same installation as a normal start. */
export function develop() {
  let next: ChildProcess | undefined;
  return launch({
    async start(end) {
      const { HOST, PORT } = config();
      const args = [inPackage("node_modules/.bin/next"), "dev", "--hostname", HOST, "--port", String(PORT)];
      next = spawn(process.execPath, args, {
        stdio: "inherit",
        env: { ...process.env, NODE_ENV: "development", NEXT_TELEMETRY_DISABLED: "1" },
      });
      next.once("exit", (code) => void end(code && new SetupError("Next.js stopped. Its reason is above.")));
    },
    async stop() {
      if (next?.kill()) await once(next, "exit");
    },
  });
}
