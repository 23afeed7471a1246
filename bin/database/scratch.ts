import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { startEmbedded } from "./embedded";

/** A PostgreSQL whose data goes when it stops. */
export async function startScratch() {
  const folder = await mkdtemp(path.join(tmpdir(), "shipbell-scratch-"));
  const { url, stop } = await startEmbedded(folder, { fsync: "off", max_connections: "300" });
  return { url, stop: () => stop().then(() => rm(folder, { recursive: true })) };
}
