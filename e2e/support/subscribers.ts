import { setTimeout } from "node:timers/promises";
import { withDatabase } from "@/bin/database/connect";
import type { startResend } from "../stand-ins/resend";
import type { Product } from "./product";

type Resend = Awaited<ReturnType<typeof startResend>>;

export function tokenIn(mail: { text?: string } | undefined, page: "confirm" | "unsubscribe") {
  const token = new RegExp(`/${page}/([0-9a-f]{64})`).exec(mail?.text ?? "")?.[1];
  if (!token) throw new Error(`The mail has no ${page} link.`);
  return token;
}

/** Writes confirmed subscribers, reader-1@example.com and on, for a project that is followed already. */
export async function addSubscribers(databaseUrl: string, project: string, count: number) {
  await withDatabase(databaseUrl, (client) =>
    client.query(
      `WITH address AS (
        INSERT INTO "Address" (email, "allowanceFullAt") SELECT 'reader-' || n || '@example.com', 'epoch' FROM generate_series(1, $2) n
        ON CONFLICT (email) DO UPDATE SET email = excluded.email RETURNING id, email
      ), destination AS (
        INSERT INTO "Destination" (channel, target, "addressId") SELECT 'email', email, id FROM address
        ON CONFLICT (channel, target) WHERE own DO UPDATE SET target = excluded.target RETURNING id
      )
      INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
      SELECT project.id, destination.id, 'active', project."followedSince" FROM destination, "Project" project WHERE project.key = lower($1)`,
      [project, count],
    ),
  );
}

/** How far what arrived is from one copy for each of the addresses that were owed one. */
export function audit(mails: { to: string[] }[], owed: number) {
  const reached = new Set(mails.map(({ to }) => to[0])).size;
  return { lost: owed - reached, doubled: mails.length - reached };
}

/** Subscribes and confirms through the built product, as a client of the API does. */
export async function followThroughApi(
  product: Product,
  resend: Resend,
  project: string,
  email = "ada@example.com",
) {
  const before = resend.mailsTo(email).length;
  const reply = await fetch(`${product.url}/api/v1/subscriptions`, {
    method: "POST",
    headers: { "x-api-key": product.apiKey },
    body: JSON.stringify({ project, email }),
  });
  if (!reply.ok) throw new Error(`Subscribing answered ${reply.status}: ${await reply.text()}`);
  for (let waited = 0; resend.mailsTo(email).length === before && waited < 30_000; waited += 20)
    await setTimeout(20);
  await fetch(`${product.url}/api/confirm/${tokenIn(resend.mailsTo(email).at(-1), "confirm")}`);
}
