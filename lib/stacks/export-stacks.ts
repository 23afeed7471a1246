// A workspace's stacks for an account's export, each list a chunk at a time. Every field is named, so that no key gets in.
import { db } from "@/lib/platform/db";

const chunk = { orderBy: { id: "asc" }, take: 1000 } as const;

export const stacksAfter = (workspaceId: number, gt: number) =>
  db().stack.findMany({
    where: { workspaceId, id: { gt } },
    select: {
      id: true,
      name: true,
      rule: true,
      overrides: true,
      pace: true,
      privateScopes: true,
      repository: true,
      files: true,
      skipped: true,
      syncedAt: true,
      syncedBy: true,
      createdAt: true,
    },
    ...chunk,
    take: 10,
  });

export const dependenciesAfter = (workspaceId: number, gt: number) =>
  db().dependency.findMany({
    where: { stack: { workspaceId }, id: { gt } },
    select: {
      id: true,
      stackId: true,
      source: true,
      name: true,
      version: true,
      range: true,
      direct: true,
      since: true,
      lookUp: true,
      latest: true,
    },
    ...chunk,
  });

export const findingsAfter = (workspaceId: number, gt: number) =>
  db().finding.findMany({
    where: { stack: { workspaceId }, id: { gt } },
    select: {
      id: true,
      stackId: true,
      source: true,
      name: true,
      versions: true,
      detail: true,
      createdAt: true,
      resolvedAt: true,
      dismissedAt: true,
      dismissedFor: true,
      dismissedBy: { select: { email: true, name: true } },
    },
    ...chunk,
  });
