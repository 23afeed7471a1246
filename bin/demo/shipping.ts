import fs from "node:fs";
import path from "node:path";
import type { Repo } from "@/e2e/stand-ins/github";
import { SetupError } from "@/lib/platform/config";
import { clusterIn } from "../database/cluster";
import { upcomingRelease } from "./samples";

const RELEASES = "demo-releases";

/**
 * Returns what publishes the next of a series. The database remembers those of earlier runs,
 * so their times are kept beside it and they are published again first.
 */
export function remembered<T>(dataDir: string, name: string, publish: (time: string) => T) {
  const file = path.join(dataDir, name);
  fs.appendFileSync(file, "");
  for (const time of fs.readFileSync(file, "utf8").split("\n").filter(Boolean)) publish(time);
  return () => {
    const time = new Date().toISOString();
    fs.appendFileSync(file, `${time}\n`);
    return publish(time);
  };
}

export function requireDemoData(dataDir: string) {
  if (fs.existsSync(clusterIn(dataDir).folder) && !fs.existsSync(path.join(dataDir, RELEASES))) {
    throw new SetupError(`${dataDir} holds a real installation's data. Unset DATA_DIR to run the demo.`);
  }
}

/** Returns what ships the next release of a sample. */
export function openShipping(dataDir: string, repo: Repo) {
  let shipped = 0;
  return remembered(dataDir, RELEASES, (publishedAt) => {
    const { tag, ...details } = upcomingRelease(shipped++);
    return repo.release(tag, { ...details, publishedAt }).tag;
  });
}
