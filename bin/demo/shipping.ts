import fs from "node:fs";
import path from "node:path";
import type { Repo } from "@/e2e/stand-ins/github";
import { SetupError } from "@/lib/platform/config";
import { clusterIn } from "../database/cluster";
import { upcomingRelease } from "./samples";

/**
 * Returns what ships the next release of a sample. The database remembers those of earlier runs,
 * so their times are kept beside it and they are published again first.
 */
export function openShipping(dataDir: string, repo: Repo) {
  const file = path.join(dataDir, "demo-releases");
  if (fs.existsSync(clusterIn(dataDir).folder) && !fs.existsSync(file)) {
    throw new SetupError(`${dataDir} holds a real installation's data. Unset DATA_DIR to run the demo.`);
  }
  fs.appendFileSync(file, "");

  let shipped = 0;
  function publish(publishedAt: string) {
    const { tag, ...details } = upcomingRelease(shipped++);
    return repo.release(tag, { ...details, publishedAt }).tag;
  }
  fs.readFileSync(file, "utf8").split("\n").filter(Boolean).forEach(publish);

  return () => {
    const time = new Date().toISOString();
    fs.appendFileSync(file, `${time}\n`);
    return publish(time);
  };
}
