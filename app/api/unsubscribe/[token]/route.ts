import { messages } from "@/lib/api/messages";
import { tokenRoute } from "@/lib/api/token-route";
import { unsubscribe, viewUnsubscription } from "@/lib/subscriptions/unsubscribe";

const route = tokenRoute({
  page: "/unsubscribe",
  message: messages.unsubscribed,
  view: viewUnsubscription,
  act: (_actor, token) => unsubscribe(token),
});

export const GET = route.GET;
export const HEAD = route.HEAD;
