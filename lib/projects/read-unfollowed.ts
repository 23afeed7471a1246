import type { Actor } from "@/lib/accounts/actor";
import { db, sql, takeTurns, type Project } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { makeDue } from "@/lib/scanning/make-due";
import { meterFor } from "@/lib/scanning/meter";
import { recordSnapshot } from "@/lib/scanning/record-snapshot";
import { noteFormerKey } from "@/lib/scanning/repository";
import type { Reading, Snapshot, Source, Watch } from "@/lib/sources/source";
import { isHeard, needsOf } from "./following";
import { addProjects, freeName } from "./identity";
import { lockProject } from "./lock-project";

/** For a project of which only the name is known. */
export const firstWatch = (name: string, rule: Rule = {}): Watch => ({
  name,
  upstreamId: null,
  cursor: null,
  thorough: false,
  ...needsOf(rule),
});

/** Reads a project outside the scan, for someone who is waiting, and stores what it finds as a silent baseline. */
export async function readUnfollowed(actor: Actor, source: Source, watch: Watch) {
  const [reading] = (await source.check([watch], meterFor(actor))) as [Reading];
  return reading.kind === "read"
    ? ({ kind: "stored", project: await storeBaseline(source, watch, reading) } as const)
    : reading;
}

/** Stores a reading silently. A project whose releases someone hears of is left as it is. */
export function storeBaseline(source: Source, watch: Watch, snapshot: Snapshot): Promise<Project> {
  const upstreamId = snapshot.facts?.upstreamId ?? watch.upstreamId!;
  const name = snapshot.facts?.name ?? watch.name;
  const key = source.keyOf(name);
  return db().$transaction(async (tx) => {
    await takeTurns(tx, `project:${source.id}:${key}`);
    const byName = await lockProject(tx, { source: source.id, key });
    const known =
      (await lockProject(tx, { source: source.id, upstreamId })) ?? (byName?.upstreamId ? null : byName);
    if (known && isHeard(known)) {
      // It has followers to tell, so the scan must be the one to record this.
      if (known.key !== key || known.health !== "ok") await makeDue(sql`id = ${known.id}`, tx);
      await noteFormerKey(tx, known, source.keyOf(watch.name));
      return known;
    }
    // A check in the background may have looked earlier than this, so it loses its lease.
    if (known?.leaseToken) await makeDue(sql`id = ${known.id}`, tx);
    await freeName(tx, known ?? { source: source.id }, name);
    if (!known) await addProjects(tx, [{ source: source.id, key, name, url: snapshot.facts!.url }]);
    const project = known ?? (await lockProject(tx, { source: source.id, key }))!;
    await noteFormerKey(tx, { ...project, key }, source.keyOf(watch.name));
    return (await recordSnapshot(tx, project, snapshot, watch.thorough)).project;
  });
}
