import { messages } from "@/lib/api/messages";
import { tokenRoute } from "@/lib/api/token-route";
import { confirm, findConfirmation } from "@/lib/subscriptions/confirm";

const route = tokenRoute({
  page: "/confirm",
  message: messages.confirmed,
  view: findConfirmation,
  act: confirm,
});

export const GET = route.GET;
export const HEAD = route.HEAD;
