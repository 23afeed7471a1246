import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { MEGABYTE, request, type Reply } from "@/lib/platform/http";
import { counted } from "@/lib/utils/figures";
import type { Capacity } from "./database";
import { ok, PATIENCE, problem, warning, type Check } from "./finding";

const quota = z.object({ limit: z.number(), remaining: z.number(), reset: z.number() });
const rateLimit = z.object({ resources: z.object({ core: quota, graphql: quota.optional() }) });

// Not through the source's client, which records what it spends and sets a bad token aside.
function get(path: string) {
  const { GITHUB_API_URL, GITHUB_TOKEN } = config();
  const headers = GITHUB_TOKEN ? { authorization: `Bearer ${GITHUB_TOKEN}` } : undefined;
  return request(GITHUB_API_URL + path, { headers, timeout: PATIENCE, maxBytes: MEGABYTE });
}

function quotaFinding(reply: Reply) {
  // As an Enterprise Server says it.
  if (reply.status === 404 && /rate limiting is not enabled/i.test(reply.text))
    return ok("It sets no rate limit.");
  const limits = reply.status === 200 && rateLimit.safeParse(JSON.parse(reply.text)).data;
  if (!limits) throw new Error(`It answered ${reply.status}, with no rate limit`);
  const { core, graphql } = limits.resources;
  const { limit, remaining, reset } = (config().GITHUB_TOKEN && graphql) || core;
  return remaining > 0
    ? ok(`${remaining.toLocaleString("en")} of this hour's ${counted(limit, "point")} are left.`)
    : warning(`The quota is spent until ${new Date(reset * SECOND).toISOString()}, and checks wait for it.`);
}

/** A classic token names its scopes. Any other can only be asked. */
async function seesPrivate({ headers }: Reply) {
  const scopes = headers.get("x-oauth-scopes");
  if (scopes !== null) return scopes.split(/, */).includes("repo");
  const reply = await get("/user/repos?visibility=private&per_page=1");
  return reply.status === 200 && (JSON.parse(reply.text) as unknown[]).length > 0;
}

async function tokenFinding(reply: Reply) {
  if (!config().GITHUB_TOKEN)
    return warning("There is no GITHUB_TOKEN. Set one, with no scopes, to carry thousands of projects.");
  return (await seesPrivate(reply))
    ? warning("The token can see private repositories, which Shipbell never follows. Use one with no scopes.")
    : ok("The token is valid.");
}

function capacityFinding({ carries, followed }: NonNullable<Capacity>) {
  const text = `It carries ${counted(carries, "project")} at a check every 10 minutes, and Shipbell follows ${followed.toLocaleString("en")}.`;
  return followed > carries ? warning(`${text} Each therefore waits longer.`) : ok(text);
}

export const githubCheck = (measuring: Promise<Capacity>): Check => ({
  service: "GitHub",
  mend: "Check GITHUB_API_URL and the network.",
  async run() {
    const [reply, capacity] = await Promise.all([get("/rate_limit"), measuring]);
    if (reply.status === 401)
      return [problem("GitHub refuses GITHUB_TOKEN. Set a valid one; it needs no scopes.")];
    const left = quotaFinding(reply);
    return [await tokenFinding(reply), left, ...(capacity ? [capacityFinding(capacity)] : [])];
  },
});
