import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import type { Listed, Meter, Source } from "@/lib/sources/source";
import { merge } from "./compare";
import type { Check } from "./record-check";
import { loadSeen } from "./seen-set";

// A message shows the notes of only its first few releases, and a flood of them should not hold up the scan.
const MOST_PER_PROJECT = 30;

/** Fetches the notes of what is about to be news, and only those, into the snapshots that left them out. */
export async function addNotes(source: Source, meter: Meter, checks: Check[]) {
  if (!source.readNotes) return;
  const wanted: { name: string; tag: string; entry: Listed }[] = [];
  for (const { project, reading } of checks) {
    if (reading.kind !== "read") continue;
    const lacking = reading.releases.entries.filter((entry) => entry.notes === undefined);
    if (lacking.length === 0) continue;
    const { events } = merge(project, await loadSeen(db(), project.id), reading, now());
    const news = new Set(events.map((event) => event.subject));
    const entries = lacking.filter((entry) => news.delete(entry.tag)).slice(0, MOST_PER_PROJECT);
    wanted.push(
      ...entries.map((entry) => ({ name: reading.facts?.name ?? project.name, tag: entry.tag, entry })),
    );
  }
  const found = await source.readNotes(wanted, meter);
  wanted.forEach(({ entry }, index) => Object.assign(entry, found[index]));
}
