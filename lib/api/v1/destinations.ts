import { z } from "zod";
import { deliveryView } from "@/lib/delivery-log/load-deliveries";
import { addDestination, addedView } from "@/lib/destinations/add-destination";
import { resendVerification } from "@/lib/destinations/ask-to-verify";
import { changeAddress } from "@/lib/destinations/change-address";
import { destinationRequest } from "@/lib/destinations/forms";
import { destinationView, listDestinations, MAX_DESTINATIONS } from "@/lib/destinations/list-destinations";
import { choicesRequest, choicesView, lookUpChoices } from "@/lib/destinations/look-up-choices";
import { removeDestination } from "@/lib/destinations/remove-destination";
import { rotateSecret } from "@/lib/destinations/rotate-secret";
import { sendTest } from "@/lib/destinations/send-test";
import { changePace, paceRequest } from "@/lib/pace/change-pace";
import { pageOf } from "@/lib/platform/paging";
import { define, done } from "./define";

export const destinationsCalls = {
  list: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/destinations",
    tag: "Destinations",
    summary: "List destinations",
    description: `A workspace has its inbox, its bots' channels and at most ${MAX_DESTINATIONS} more, so there is one page.`,
    reply: pageOf(destinationView),
    run: (actor, { workspaceId }) => listDestinations(actor, workspaceId),
  }),
  add: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/destinations",
    tag: "Destinations",
    summary: "Add a destination",
    description:
      "An email address that is not your own is mailed a link. URLs and tokens are stored encrypted, and never shown again.",
    body: destinationRequest,
    reply: addedView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId }, input) => addDestination(actor, workspaceId, input),
  }),
  choices: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/destinations/choices",
    tag: "Destinations",
    summary: "Find a field's value before adding a destination",
    description: "For Telegram, the chats that the bot with this `token` heard from in the last day.",
    body: choicesRequest,
    reply: choicesView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId }, input) => lookUpChoices(actor, workspaceId, input),
  }),
  changeAddress: define({
    method: "put",
    path: "/api/v1/workspaces/{workspaceId}/destinations/{destinationId}/address",
    tag: "Destinations",
    summary: "Change a destination's URL or token",
    description:
      "Send its channel's fields, as when adding one. Its subscriptions, pace and signing secret stay. Not for email or a bot's channel.",
    body: destinationRequest.meta({
      example: { channel: "webhook", url: "https://example.com/hooks/releases" },
    }),
    reply: destinationView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId, destinationId }, input) =>
      changeAddress(actor, workspaceId, destinationId, input),
  }),
  rotate: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/destinations/{destinationId}/secret",
    tag: "Destinations",
    summary: "Rotate a webhook's signing secret",
    description: "The new one is shown this once. For 24 hours, the one before it signs each message too.",
    reply: z.object({ signingSecret: z.string() }),
    run: (actor, { workspaceId, destinationId }) => rotateSecret(actor, workspaceId, destinationId),
  }),
  remove: define({
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/destinations/{destinationId}",
    tag: "Destinations",
    summary: "Remove a destination, with its subscriptions and its log",
    reply: done,
    run: (actor, { workspaceId, destinationId }) => removeDestination(actor, workspaceId, destinationId),
  }),
  resend: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/destinations/{destinationId}/verification",
    tag: "Destinations",
    summary: "Mail a new link to verify",
    reply: done,
    errors: ["rate_limited"],
    run: (actor, { workspaceId, destinationId }) => resendVerification(actor, workspaceId, destinationId),
  }),
  test: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/destinations/{destinationId}/test",
    tag: "Destinations",
    summary: "Send a test",
    description: "Read the delivery again to see how it went.",
    reply: deliveryView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId, destinationId }) => sendTest(actor, workspaceId, destinationId),
  }),
  changePace: define({
    method: "put",
    path: "/api/v1/workspaces/{workspaceId}/destinations/{destinationId}/pace",
    tag: "Destinations",
    summary: "Set a destination's pace",
    description: "`{}` is at once. What is waiting moves to the new pace.",
    body: paceRequest,
    reply: destinationView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId, destinationId }, input) =>
      changePace(actor, workspaceId, destinationId, input),
  }),
};
