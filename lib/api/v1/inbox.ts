import { countUnread, unreadCount } from "@/lib/inbox/count-unread";
import { inboxEntry } from "@/lib/inbox/entry";
import { inboxPage, inboxQuery, listInbox } from "@/lib/inbox/list-inbox";
import { markAllRead, markRelease, markRequest } from "@/lib/inbox/mark-read";
import { inboxRelease, requestNotes, viewRelease } from "@/lib/inbox/view-release";
import { define, done } from "./define";

const tag = "Inbox";

export const inboxCalls = {
  list: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/inbox",
    tag,
    summary: "List the releases of what a workspace follows, newest first",
    query: inboxQuery,
    reply: inboxPage,
    run: (actor, { workspaceId }, input) => listInbox(actor, workspaceId, input),
  }),
  countUnread: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/inbox/unread",
    tag,
    summary: "Count your unread releases",
    reply: unreadCount,
    run: (actor, { workspaceId }) => countUnread(actor, workspaceId),
  }),
  markAllRead: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/inbox/read",
    tag,
    summary: "Mark every release as read by you",
    reply: done,
    run: (actor, { workspaceId }) => markAllRead(actor, workspaceId),
  }),
  view: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/inbox/{releaseId}",
    tag,
    summary: "Get a release with its rendered notes",
    reply: inboxRelease,
    run: (actor, { workspaceId, releaseId }) => viewRelease(actor, workspaceId, releaseId),
  }),
  mark: define({
    method: "patch",
    path: "/api/v1/workspaces/{workspaceId}/inbox/{releaseId}",
    tag,
    summary: "Mark a release as read or unread by you",
    body: markRequest,
    reply: inboxEntry,
    run: (actor, { workspaceId, releaseId }, input) => markRelease(actor, workspaceId, releaseId, input),
  }),
  fetchNotes: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/inbox/{releaseId}/notes",
    tag,
    summary: "Fetch the notes of a release that has none stored",
    description: "They stay null if upstream cannot give them now. Each user may fetch 120 an hour.",
    reply: inboxRelease,
    errors: ["rate_limited"],
    run: (actor, { workspaceId, releaseId }) => requestNotes(actor, workspaceId, releaseId),
  }),
};
