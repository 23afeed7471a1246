// Projects and their releases put straight into the database, for tests of what the inbox shows.
import { ago, DAY, HOUR } from "@/lib/platform/clock";
import { db, type Prisma } from "@/lib/platform/db";

type Given = Partial<Prisma.ReleaseCreateManyProjectInput> & { tag: string; hoursAgo?: number };

export const storeProject = (
  name: string,
  releases: Given[],
  facts: Partial<Prisma.ProjectCreateInput> = {},
) =>
  db().project.create({
    data: {
      source: "github",
      key: name,
      name,
      url: `https://github.com/${name}`,
      ...facts,
      releases: {
        createMany: {
          data: releases.map(({ hoursAgo = 1, ...release }) => ({
            url: `https://github.com/${name}/releases/tag/${release.tag}`,
            notes: "",
            publishedAt: ago(hoursAgo * HOUR),
            ...release,
          })),
        },
      },
    },
    include: { releases: { orderBy: { id: "asc" } } },
  });

/** As if it had been followed a day ago. */
export const storeSubscription = (
  destinationId: number,
  project: { id: number },
  given: Partial<Prisma.SubscriptionUncheckedCreateInput> = {},
) =>
  db().subscription.create({
    data: { destinationId, projectId: project.id, status: "active", confirmedAt: ago(DAY), ...given },
  });
