import type { FindingDetail } from "@/lib/channels/content";
import { db } from "@/lib/platform/db";
import { versioningOf } from "@/lib/sources";
import { whyNotChecked, type NotChecked } from "../views/not-checked";
import type { Subject } from "./find-subject";

type Advisory = Extract<FindingDetail, { kind: "advisory" }>;

/** What the stack's own checks found of the version run, the most severe first. OSV is not asked. */
export async function loadAdvisories({ stack, named, name, dependencies, from }: Subject, to: string | null) {
  const run = dependencies.find(({ version }) => version === (from ?? ""));
  const findings = await db().finding.findMany({
    where: { stackId: stack.id, ...named, kind: "advisory", resolvedAt: null, versions: { has: from ?? "" } },
    orderBy: [{ severity: "desc" }, { subject: "asc" }],
  });
  const [checked] = await db().$queryRaw<{ why: NotChecked | null }[]>`
    SELECT ${whyNotChecked(stack)} AS why FROM "Dependency" dependency WHERE id = ${run?.id ?? 0}`;
  const { compare } = versioningOf({ source: named.source, name });
  const open = findings
    .filter(({ dismissedAt }) => !dismissedAt)
    .map(({ id: findingId, detail }) => {
      const { id, severity, summary, url, fixedIn } = detail as Advisory;
      const fixedOnTheWay = !!fixedIn && !!to && compare(fixedIn, to) <= 0;
      return { findingId, id, severity, summary, url, fixedIn, fixedOnTheWay };
    });
  return {
    notChecked: checked ? checked.why : ("notRun" as const),
    checkedAt: stack.advisoriesCheckedAt?.toISOString() ?? null,
    open,
    dismissed: findings.length - open.length,
  };
}
