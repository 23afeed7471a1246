import { handle, json } from "@/lib/api/handle";
import { listRepositorySubscriptions } from "@/lib/subscriptions/list-subscriptions";

export const GET = handle(async ({ actor, query }) =>
  json(await listRepositorySubscriptions(actor, query.email)),
);
