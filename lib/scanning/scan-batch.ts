import { now } from "@/lib/platform/clock";
import { db, type Project } from "@/lib/platform/db";
import type { Claimed } from "@/lib/platform/leases";
import { log } from "@/lib/platform/log";
import { shownName } from "@/lib/sources";
import type { Budget, Meter, Source } from "@/lib/sources/source";
import { addNotes } from "./add-notes";
import { nextCheckAt, type Intervals } from "./intervals";
import { createMeter, recordScanSpend } from "./meter";
import { recordCheck, type Check } from "./record-check";
import { watchOf } from "./watch";

interface Scan {
  source: Source;
  budget: Budget;
  meter: Meter;
  projects: Claimed<Project>[];
  intervals: Intervals;
}

type HandedBack = { project: Claimed<Project>; dueAt: Date; checkedAt?: Date; cursor?: object };

/** Hands back, in one statement, the projects that had nothing to record. */
async function handBack(rows: HandedBack[]) {
  if (rows.length === 0) return;
  const given = rows.map(({ project, ...row }) => ({ id: project.id, ...row }));
  await db().$executeRaw`
    WITH held AS MATERIALIZED (
      SELECT given.* FROM "Project" project
      JOIN jsonb_to_recordset(${JSON.stringify(given)}::jsonb)
        AS given(id int, "dueAt" timestamp, "checkedAt" timestamp, cursor jsonb) USING (id)
      WHERE "leaseToken" = ${rows[0]!.project.leaseToken}::uuid ORDER BY id FOR NO KEY UPDATE OF project
    )
    UPDATE "Project" project SET "dueAt" = held."dueAt", "leaseToken" = NULL,
      "checkedAt" = COALESCE(held."checkedAt", project."checkedAt"), cursor = COALESCE(held.cursor, project.cursor)
    FROM held WHERE project.id = held.id`;
}

/** Checks the claimed projects, and hands each back with its next due time. */
export async function scanBatch({ source, budget, meter, projects, intervals }: Scan) {
  const startedAt = now();
  const watches = projects.map(watchOf);
  const readings = await source.check(watches, meter);

  // When the whole source is held up, projects keep their place in the queue.
  const sourceClosed =
    readings.some(({ kind }) => kind === "postponed") && (await createMeter("scan").closedUntil(budget));
  const handedBack: HandedBack[] = [];
  const toRecord: Check[] = [];
  readings.forEach((reading, index) => {
    const project = projects[index]!;
    if (reading.kind === "postponed") {
      handedBack.push({ project, dueAt: sourceClosed ? project.wasDueAt : reading.until });
    } else if (reading.kind === "unchanged" && project.health === "ok" && !watches[index]!.thorough) {
      handedBack.push({
        project,
        dueAt: nextCheckAt(project, intervals, startedAt),
        checkedAt: now(),
        cursor: reading.cursor,
      });
    } else {
      toRecord.push({ project, watch: watches[index]!, reading });
    }
  });

  const checked = readings.filter(({ kind }) => kind !== "postponed").length;
  await Promise.all([handBack(handedBack), recordScanSpend(budget, { checks: checked })]);
  await addNotes(source, meter, toRecord);

  const counts = {
    checked,
    failed: readings.filter(({ kind }) => kind === "unavailable").length,
    events: 0,
    owed: 0,
  };
  for (const check of toRecord) {
    const { events, owed } = await recordCheck(check, intervals, startedAt).catch((err: unknown) => {
      log().error({ err, project: shownName(check.project) }, "A check could not be recorded");
      const reading = {
        kind: "unavailable",
        health: "failing",
        reason: "The check could not be recorded.",
      } as const;
      return recordCheck({ ...check, reading }, intervals, startedAt);
    });
    counts.events += events;
    counts.owed += owed;
  }
  return counts;
}
