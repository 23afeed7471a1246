import { withDatabase } from "@/bin/database/connect";
import type { startGitHub } from "../stand-ins/github";

const DAY = 86_400_000;

/**
 * Makes repositories at the stand-in, and follows them all for one address. The next scan takes their baselines.
 * Each has a few releases, the last of which is between a day and about a year old.
 */
export async function addFollowedProjects(
  databaseUrl: string,
  github: Awaited<ReturnType<typeof startGitHub>>,
  count: number,
  releasesOf: (index: number) => number = () => 3,
) {
  const repos = Array.from({ length: count }, (_, index) => {
    const repo = github.addRepo(`owner-${index % 997}/project-${index}.js`);
    for (let age = releasesOf(index), minor = 0; age > 0; age--, minor++) {
      const at = new Date(Date.now() - (((index * 37) % 360) + age * 9 - 8) * DAY);
      repo.release(`v1.${minor}.0`, { name: `Release 1.${minor}`, publishedAt: at, createdAt: at });
    }
    return repo;
  });
  await followAll(
    databaseUrl,
    "github",
    repos.map((repo) => repo.fullName),
  );
  return repos;
}

/** Follows projects for one address, with no request upstream. */
export async function followAll(
  databaseUrl: string,
  source: string,
  names: string[],
  email = "follows-all@example.com",
) {
  await withDatabase(databaseUrl, (client) =>
    client.query(
      `WITH project AS (
        INSERT INTO "Project" (source, key, name, url, "followedSince", "dueAt")
        SELECT $3, name, name, 'https://example.com/' || name, $2, $2 FROM unnest($1::text[]) name RETURNING id
      ), destination AS (
        INSERT INTO "Destination" (channel, target) VALUES ('email', $4) RETURNING id
      )
      INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
      SELECT project.id, destination.id, 'active', $2 FROM project, destination`,
      [names, new Date(Math.floor(Date.now() / 1000) * 1000).toISOString(), source, email],
    ),
  );
}
