import { messages } from "@/lib/api/messages";
import { tokenRoute } from "@/lib/api/token-route";
import { checkConfirmLink, confirmByLink } from "@/lib/subscriptions/by-link";

const route = tokenRoute({
  page: "/confirm",
  message: messages.confirmed,
  view: checkConfirmLink,
  act: confirmByLink,
});

export const GET = route.GET;
export const HEAD = route.HEAD;
