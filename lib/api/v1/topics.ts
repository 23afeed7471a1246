import { archiveFigures, viewArchiveFigures } from "@/lib/newsletters/archive/archive-figures";
import {
  leaveNewsletter,
  listOwnNewsletters,
  newsletterChoice,
  ownNewsletter,
} from "@/lib/newsletters/readers/own-newsletters";
import {
  changeTopic,
  createSiteTopic,
  createTopic,
  deleteTopic,
  newTopic,
  topicChange,
  topicDeletion,
} from "@/lib/newsletters/topics/edit-topics";
import { listedTopic, listSiteTopics, listTopics, topicsQuery } from "@/lib/newsletters/topics/list-topics";
import {
  listPermissions,
  permissionChange,
  permissionsQuery,
  permissionView,
  setPermission,
} from "@/lib/newsletters/topics/permissions";
import { fieldRemoval, removeFields } from "@/lib/newsletters/topics/remove-fields";
import { topicView, viewTopic } from "@/lib/newsletters/topics/view-topic";
import { pageOf } from "@/lib/platform/paging";
import { define, done } from "./define";

const tag = "Topics";
const path = "/api/v1/topics/{topicId}";

export const topicsCalls = {
  listOfSite: define({
    method: "get",
    path: "/api/v1/topics",
    tag,
    summary: "List the site's own topics",
    query: topicsQuery,
    reply: pageOf(listedTopic),
    run: (actor, _, input) => listSiteTopics(actor, input),
  }),
  createForSite: define({
    method: "post",
    path: "/api/v1/topics",
    tag,
    summary: "Create a topic of the site's own",
    body: newTopic,
    reply: topicView,
    run: (actor, _, input) => createSiteTopic(actor, input),
  }),
  list: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/topics",
    tag,
    summary: "List a workspace's topics",
    description: "An operator also sees the site's.",
    query: topicsQuery,
    reply: pageOf(listedTopic),
    run: (actor, { workspaceId }, input) => listTopics(actor, workspaceId, input),
  }),
  create: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/topics",
    tag,
    summary: "Create a topic",
    description:
      "In a workspace that is not allowed to send newsletters, an operator creates one of the site's.",
    body: newTopic,
    reply: topicView,
    errors: ["newsletters_off"],
    run: (actor, { workspaceId }, input) => createTopic(actor, workspaceId, input),
  }),
  view: define({
    method: "get",
    path,
    tag,
    summary: "Read a topic",
    reply: topicView,
    run: (actor, { topicId }) => viewTopic(actor, topicId),
  }),
  change: define({
    method: "patch",
    path,
    tag,
    summary: "Change a topic",
    body: topicChange,
    reply: topicView,
    run: (actor, { topicId }, input) => changeTopic(actor, topicId, input),
  }),
  remove: define({
    method: "delete",
    path,
    tag,
    summary: "Delete a topic, with its posts and subscribers",
    body: topicDeletion,
    reply: done,
    run: (actor, { topicId }, input) => deleteTopic(actor, topicId, input),
  }),
  removeFields: define({
    method: "delete",
    path: `${path}/fields`,
    tag,
    summary: "Remove personal fields, with every subscriber's values",
    body: fieldRemoval,
    reply: topicView,
    run: (actor, { topicId }, input) => removeFields(actor, topicId, input),
  }),
  archiveFigures: define({
    method: "get",
    path: `${path}/archive`,
    tag,
    summary: "Read the archive's views and read time",
    reply: archiveFigures,
    run: (actor, { topicId }) => viewArchiveFigures(actor, topicId),
  }),
  listPermissions: define({
    method: "get",
    path: "/api/v1/operator/newsletters",
    tag: "Operator",
    summary: "List workspaces, and whether each may send newsletters",
    query: permissionsQuery,
    reply: pageOf(permissionView),
    run: (actor, _, input) => listPermissions(actor, input),
  }),
  setPermission: define({
    method: "patch",
    path: "/api/v1/operator/newsletters/{workspaceId}",
    tag: "Operator",
    summary: "Allow a workspace to send newsletters, or stop it",
    body: permissionChange,
    reply: done,
    run: (actor, { workspaceId }, input) => setPermission(actor, workspaceId, input),
  }),
  listOwn: define({
    method: "get",
    path: "/api/v1/account/newsletters",
    tag: "Account",
    summary: "List the newsletters that your address gets",
    reply: pageOf(ownNewsletter).pick({ items: true }),
    run: listOwnNewsletters,
  }),
  leave: define({
    method: "post",
    path: "/api/v1/account/newsletters/stop",
    tag: "Account",
    summary: "Unsubscribe from one of them",
    body: newsletterChoice,
    reply: done,
    run: (actor, _, input) => leaveNewsletter(actor, input),
  }),
};
