import { readFields } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { messages } from "@/lib/api/messages";
import { subscribeToRepository } from "@/lib/subscriptions/subscribe";

export const POST = handle(async ({ request, actor }) => {
  await subscribeToRepository(actor, await readFields(request));
  return json({ message: messages.subscribed });
});
