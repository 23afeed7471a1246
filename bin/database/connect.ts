import pg from "pg";
import { SECOND } from "@/lib/platform/clock";
import { SetupError } from "@/lib/platform/config";

function explain(error: NodeJS.ErrnoException, { host, port, user, database }: pg.Client, named: string) {
  const server = `PostgreSQL at ${host}:${port}`;
  if (error.code === "28P01" || /password/i.test(error.message)) {
    return `${server} refused the password of user "${user}". Correct it in ${named}.`;
  }
  if (error.code === "3D000")
    return `${server} has no database "${database}". Create it, or correct ${named}.`;
  return `Cannot connect to ${server} (${error.message || error.code}). Start it, or correct ${named}.`;
}

function clientFor(url: string, named: string) {
  try {
    return new pg.Client({ connectionString: url, connectionTimeoutMillis: 10 * SECOND });
  } catch (error) {
    throw new SetupError(`${named} cannot be used (${(error as Error).message}). Correct it.`);
  }
}

/** Does some work on a connection of its own. `named` is what errors call the URL. */
export async function withDatabase<T>(
  url: string,
  work: (client: pg.Client) => Promise<T>,
  named = "DATABASE_URL",
) {
  const client = clientFor(url, named);
  // A lost connection also fails the query that is waiting on it.
  client.on("error", () => {});
  try {
    await client.connect().catch((error) => {
      throw new SetupError(explain(error, client, named));
    });
    return await work(client);
  } finally {
    await client.end();
  }
}
