import { z } from "zod";
import {
  cancelPost,
  deletePost,
  pausePost,
  postRetry,
  resumePost,
  retryPost,
  sendPost,
} from "@/lib/newsletters/posts/control-post";
import { listRecipients, recipientsQuery, recipientView } from "@/lib/newsletters/posts/list-recipients";
import { previewPost, previewRequest, previewView } from "@/lib/newsletters/posts/preview-post";
import { postRequest } from "@/lib/newsletters/posts/read-draft";
import { createPost, replacePost } from "@/lib/newsletters/posts/save-post";
import { testPost } from "@/lib/newsletters/posts/test-post";
import { figuresView, viewFigures } from "@/lib/newsletters/posts/view-figures";
import { listPosts, postsQuery, postSummary, postView, viewPost } from "@/lib/newsletters/posts/view-posts";
import { pageOf } from "@/lib/platform/paging";
import { define, done } from "./define";

const POSTS = "/api/v1/topics/{topicId}/posts";
const POST = `${POSTS}/{postId}` as const;
const tag = "Posts";

const control = (verb: "send" | "pause" | "resume" | "cancel", summary: string, run: typeof sendPost) =>
  define({
    method: "post",
    path: `${POST}/${verb}`,
    tag,
    summary,
    reply: postView,
    errors: ["post_conflict"],
    run,
  });

export const postsCalls = {
  list: define({
    method: "get",
    path: POSTS,
    tag,
    summary: "List a topic's posts, newest first",
    query: postsQuery,
    reply: pageOf(postSummary),
    run: (actor, { topicId }, input) => listPosts(actor, topicId, input),
  }),
  create: define({
    method: "post",
    path: POSTS,
    tag,
    summary: "Write a post: a draft, for now, for a time, or as a series",
    body: postRequest,
    reply: postView,
    errors: ["too_large", "rate_limited"],
    run: (actor, { topicId }, input) => createPost(actor, topicId, input),
  }),
  preview: define({
    method: "post",
    path: `${POSTS}/preview`,
    tag,
    summary: "Render a post and work out its times, storing nothing",
    body: previewRequest,
    reply: previewView,
    errors: ["too_large"],
    run: (actor, { topicId }, input) => previewPost(actor, topicId, input),
  }),
  view: define({ method: "get", path: POST, tag, summary: "Read a post", reply: postView, run: viewPost }),
  replace: define({
    method: "put",
    path: POST,
    tag,
    summary: "Replace a post, until its sending starts",
    body: postRequest,
    reply: postView,
    errors: ["post_conflict", "too_large", "rate_limited"],
    run: replacePost,
  }),
  remove: define({
    method: "delete",
    path: POST,
    tag,
    summary: "Delete a post that is not under way, with its figures",
    reply: done,
    errors: ["post_conflict"],
    run: deletePost,
  }),
  test: define({
    method: "post",
    path: `${POST}/test`,
    tag,
    summary: "Mail a post to your own address",
    reply: z.object({ to: z.string() }),
    errors: ["rate_limited"],
    run: testPost,
  }),
  send: control("send", "Send a post now, or approve an issue", sendPost),
  pause: control("pause", "Pause a post that is being sent", pausePost),
  resume: control("resume", "Go on with those who do not have it yet", resumePost),
  cancel: control("cancel", "Make a scheduled post a draft again, or end a paused one", cancelPost),
  retry: define({
    method: "post",
    path: `${POST}/retry`,
    tag,
    summary: "Send a post again to those for whom it failed, or is unknown",
    body: postRetry,
    reply: postView,
    errors: ["post_conflict", "rate_limited"],
    run: retryPost,
  }),
  figures: define({
    method: "get",
    path: `${POST}/figures`,
    tag,
    summary: "Read a post's figures",
    reply: figuresView,
    run: viewFigures,
  }),
  recipients: define({
    method: "get",
    path: `${POST}/recipients`,
    tag,
    summary: "List each recipient's outcome",
    description: "Kept for `RETENTION_DAYS`. The figures are kept for as long as the post.",
    query: recipientsQuery,
    reply: pageOf(recipientView),
    run: listRecipients,
  }),
};
