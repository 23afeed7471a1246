import { messages } from "@/lib/api/messages";
import { tokenRoute } from "@/lib/api/token-route";
import { checkUnsubscribeLink, unsubscribeByLink } from "@/lib/subscriptions/by-link";

const route = tokenRoute({
  page: "/unsubscribe",
  message: messages.unsubscribed,
  view: checkUnsubscribeLink,
  act: (_actor, token) => unsubscribeByLink(token),
});

export const GET = route.GET;
export const HEAD = route.HEAD;
