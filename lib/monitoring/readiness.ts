import pTimeout from "p-timeout";
import { SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { isStopping } from "@/lib/platform/shutdown";

/** Whether this process can do its work now: the database answers, and it is not shutting down. */
export async function isReady() {
  const asking = db().$queryRaw`SELECT 1`.then(() => !isStopping());
  return pTimeout(asking, { milliseconds: 3 * SECOND }).catch(() => false);
}
