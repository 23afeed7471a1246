import { feedLinkView, makeFeedLink, revokeFeedLink, viewFeedLink } from "@/lib/feeds/feed-link";
import { define } from "./define";

const link = { path: "/api/v1/workspaces/{workspaceId}/feed", tag: "Feeds", reply: feedLinkView } as const;

export const feedsCalls = {
  view: define({
    ...link,
    method: "get",
    summary: "Your link to the workspace's Atom feed",
    errors: ["needs_session"],
    run: (actor, { workspaceId }) => viewFeedLink(actor, workspaceId),
  }),
  make: define({
    ...link,
    method: "post",
    summary: "Make your link, or replace it",
    errors: ["needs_session"],
    run: (actor, { workspaceId }) => makeFeedLink(actor, workspaceId),
  }),
  revoke: define({
    ...link,
    method: "delete",
    summary: "Revoke your link",
    run: (actor, { workspaceId }) => revokeFeedLink(actor, workspaceId),
  }),
};
