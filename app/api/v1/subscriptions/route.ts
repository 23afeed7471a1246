import { readFields } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";

export const POST = handle(async ({ request, actor }) =>
  json(await subscribeByApi(actor, await readFields(request))),
);
