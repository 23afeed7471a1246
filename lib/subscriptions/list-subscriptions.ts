import { z } from "zod";
import { requireApiAccess, type Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { prepared, sql } from "@/lib/platform/db";
import { emailAddress } from "./email-address";

export const repositorySubscription = z.object({
  email: z.string(),
  repo: z.string(),
  confirmed: z.boolean(),
  last_seen_tag: z.string().nullable(),
});

/** Tag Whisperer's list: the GitHub repositories that an address follows or has been asked to confirm. */
export function listRepositorySubscriptions(actor: Actor, email: unknown) {
  requireApiAccess(actor);
  return prepared<z.output<typeof repositorySubscription>>(
    "list-subscriptions",
    sql`
    SELECT target AS email, name AS repo, status <> 'pending' AS confirmed, "latestTag" AS last_seen_tag
    FROM "Destination" destination
    JOIN "Subscription" subscription ON "destinationId" = destination.id
    JOIN "Project" project ON project.id = "projectId"
    WHERE own AND channel = 'email' AND target = ${validate(emailAddress, email, "invalid_email")}
      AND status <> 'ended' AND source = 'github'
    ORDER BY subscription.id`,
  );
}
