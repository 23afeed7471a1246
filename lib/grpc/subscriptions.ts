import type { HandlerContext, ServiceImpl } from "@connectrpc/connect";
import { identify, type Actor } from "@/lib/accounts/actor";
import { messages } from "@/lib/api/messages";
import { confirm } from "@/lib/subscriptions/confirm";
import { listRepositorySubscriptions } from "@/lib/subscriptions/list-subscriptions";
import { subscribeToRepository } from "@/lib/subscriptions/subscribe";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";
import { throwAsStatus } from "./errors";
import type { SubscriptionService } from "./gen/subscription_pb";

/** A method that knows who is calling, and answers every error from the one table. */
function method<Request, Response>(respond: (request: Request, actor: Actor) => Promise<Response>) {
  return (request: Request, { requestHeader }: HandlerContext) =>
    respond(request, identify(requestHeader)).catch(throwAsStatus);
}

export const subscriptions: ServiceImpl<typeof SubscriptionService> = {
  subscribe: method(async ({ email, repo }, actor) => {
    await subscribeToRepository(actor, { email, repo });
    return { message: messages.subscribed };
  }),

  confirm: method(async ({ token }, actor) => {
    await confirm(actor, token);
    return { message: messages.confirmed };
  }),

  unsubscribe: method(async ({ token }) => {
    await unsubscribe(token);
    return { message: messages.unsubscribed };
  }),

  getSubscriptions: method(async ({ email }, actor) => {
    const rows = await listRepositorySubscriptions(actor, email);
    return {
      subscriptions: rows.map(({ last_seen_tag, ...row }) => ({ ...row, lastSeenTag: last_seen_tag ?? "" })),
    };
  }),
};
