import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { ALL_SENDING } from "@/lib/delivery/all-sending";
import { readBacklog, readProviders } from "@/lib/monitoring/state";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { measureCapacity } from "@/lib/scanning/capacity";
import { shownName, sourceOf } from "@/lib/sources";
import { canTryNow } from "./try-now";

const FAILING_SHOWN = 10;
const time = z.iso.datetime().nullable();

export const statusView = z.object({
  mailTransport: z.string().describe("`none` when mail has no way out."),
  backlog: z.array(z.object({ work: z.enum(["scan", "send", "job"]), due: z.int(), oldestDueAt: time })),
  scanning: z.object({
    projects: z.int().describe("Those that are followed, from every source."),
    followed: z.int().describe("Those of them on GitHub."),
    carries: z.int().describe("How many projects the quota can check every ten minutes."),
    oldestCheckAt: time.describe("Leaves out what stacks have checked hourly, in the background."),
    failing: z.int(),
  }),
  failingProjects: z
    .array(
      z.object({
        projectId: z.int(),
        name: z.string(),
        health: z.string(),
        reason: z.string().nullable(),
        since: time,
      }),
    )
    .describe(`The ${FAILING_SHOWN} that began to fail last.`),
  advisories: z.object({
    failing: z.int().describe("The stacks whose last check against OSV failed, or was not whole."),
    reason: z.string().nullable().describe("The commonest among them."),
  }),
  quotas: z.array(z.object({ provider: z.string(), quota: z.int(), left: z.int() })),
  pauses: z.array(
    z.object({
      provider: z.string(),
      reason: z.string().nullable(),
      until: time.describe("Null when it waits for the operator."),
      canTryNow: z.boolean(),
    }),
  ),
});

export type Status = z.output<typeof statusView>;

/** How the whole installation is doing. */
export async function viewStatus(actor: Actor): Promise<Status> {
  requireOperator(actor);
  const [backlog, providers, { followed, carries }, [checks], [advisories]] = await Promise.all([
    readBacklog(),
    readProviders(),
    // No other source has a quota to outgrow.
    measureCapacity(sourceOf({ source: "github" })),
    db().$queryRaw<{ projects: number; oldest: Date | null; failing: number }[]>`
      SELECT COUNT(*)::int AS projects, MIN("checkedAt") FILTER (WHERE health = 'ok' AND NOT background) AS oldest,
        COUNT(*) FILTER (WHERE health <> 'ok')::int AS failing
      FROM "Project" WHERE "dueAt" IS NOT NULL`,
    db().$queryRaw<Status["advisories"][]>`
      SELECT COUNT("advisoriesError")::int AS failing, mode() WITHIN GROUP (ORDER BY "advisoriesError") AS reason FROM "Stack"`,
  ]);
  const { projects, oldest, failing } = checks!;
  const failingProjects = failing
    ? await db().project.findMany({
        where: { dueAt: { not: null }, health: { not: "ok" } },
        orderBy: { failingSince: { sort: "desc", nulls: "last" } },
        take: FAILING_SHOWN,
      })
    : [];

  return {
    mailTransport: config().mailTransport,
    backlog: backlog.map((row) => ({ ...row, oldestDueAt: row.oldestDueAt?.toISOString() ?? null })),
    scanning: {
      projects,
      followed,
      carries,
      oldestCheckAt: oldest?.toISOString() ?? null,
      failing,
    },
    failingProjects: failingProjects.map(({ id, name, title, health, lastError, failingSince }) => ({
      projectId: id,
      name: shownName({ name, title }),
      health,
      reason: lastError,
      since: failingSince?.toISOString() ?? null,
    })),
    advisories: advisories!,
    quotas: providers.flatMap(({ id, quota, quotaLeft }) =>
      quota === null || quotaLeft === null ? [] : { provider: id, quota, left: quotaLeft },
    ),
    pauses: providers.flatMap(({ id, pause }) => {
      if (!pause) return [];
      const until = id === ALL_SENDING ? null : pause.until.toISOString();
      return { provider: id, reason: pause.reason, until, canTryNow: canTryNow(id) };
    }),
  };
}
