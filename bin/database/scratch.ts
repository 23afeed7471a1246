import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { startEmbedded } from "./embedded";

const SETTINGS = {
  max_connections: "300",
  // Nothing here needs to outlast a crash.
  fsync: "off",
  full_page_writes: "off",
  wal_level: "minimal",
  max_wal_senders: "0",
};

/** A PostgreSQL whose data goes when it stops. */
export async function startScratch() {
  const folder = await mkdtemp(path.join(tmpdir(), "shipbell-scratch-"));
  const { url, stop } = await startEmbedded(folder, SETTINGS);
  return { url, stop: () => stop().then(() => rm(folder, { recursive: true })) };
}
