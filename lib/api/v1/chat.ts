import { addChannel, channelRequest } from "@/lib/chat/installs/add-channel";
import { linkInstall, linkRequest, unlinkInstall } from "@/lib/chat/installs/link";
import { installView, listInstalls } from "@/lib/chat/installs/list-installs";
import { destinationView } from "@/lib/destinations/list-destinations";
import { pageOf } from "@/lib/platform/paging";
import { define, done } from "./define";

export const chatCalls = {
  list: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/chat-installs",
    tag: "Destinations",
    summary: "List the linked Slack workspaces and Discord servers",
    reply: pageOf(installView),
    run: (actor, { workspaceId }) => listInstalls(actor, workspaceId),
  }),
  link: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/chat-installs",
    tag: "Destinations",
    summary: "Link a Slack workspace or Discord server",
    description: "For owners. Its channels become destinations, with their subscriptions.",
    body: linkRequest,
    reply: done,
    run: (actor, { workspaceId }, input) => linkInstall(actor, workspaceId, input),
  }),
  unlink: define({
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/chat-installs/{installId}",
    tag: "Destinations",
    summary: "Unlink a Slack workspace or Discord server",
    description: "For owners. Its channels leave the workspace, and keep their subscriptions.",
    reply: done,
    run: (actor, { workspaceId, installId }) => unlinkInstall(actor, workspaceId, installId),
  }),
  addChannel: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/chat-installs/{installId}/channels",
    tag: "Destinations",
    summary: "Add a chat channel as a destination",
    body: channelRequest,
    reply: destinationView,
    errors: ["rate_limited", "upstream_unavailable"],
    run: (actor, { workspaceId, installId }, input) => addChannel(actor, workspaceId, installId, input),
  }),
};
