// Ada's topic with three readers, an hour into a UTC day. Call `useWorld()`, then `useTopic()`.
import { beforeEach } from "vitest";
import { runJobs } from "@/lib/jobs/run-jobs";
import { createPost } from "@/lib/newsletters/posts/save-post";
import { viewFigures } from "@/lib/newsletters/posts/view-figures";
import { viewPost } from "@/lib/newsletters/posts/view-posts";
import { DAY, floorTo, fromNow, HOUR, MINUTE, msUntil } from "@/lib/platform/clock";
import { workOff } from "@/lib/scheduling/work-off";
import { createMember } from "./members";
import { addReaders, addTopic } from "./readers";
import { advance, resend } from "./world";

export let ada, topicId;

export function useTopic() {
  beforeEach(async () => {
    advance(msUntil(floorTo(fromNow(DAY), DAY)) + HOUR);
    ada = await createMember();
    topicId = (await addTopic({ workspaceId: ada.workspaceId, fields: ["team", "link"] })).id;
    await addReaders(topicId, 3);
  });
}

export const READERS = [1, 2, 3].map((n) => `reader-${n}@example.com`);
export const HELLO = { title: "Hello", content: "Hi {{name}}" };
export const work = () => workOff(fromNow(2 * MINUTE));
export const jobs = () => runJobs(fromNow(2 * MINUTE), "post");
export const write = async (given = {}) => ({
  topicId,
  postId: (await createPost(ada.actor, topicId, { ...HELLO, send: "now", ...given })).id,
});
export const statusOf = async (ids) => (await viewPost(ada.actor, ids)).status;
export const figuresOf = (ids) => viewFigures(ada.actor, ids);
export const outcomesOf = async (ids) =>
  Object.fromEntries(Object.entries((await figuresOf(ids)).outcomes).filter(([, count]) => count));
export const reached = () => resend.mails.flatMap(({ to }) => to).sort();
export const toFirst = () => resend.mailsTo(READERS[0]);
export async function after(ms) {
  advance(ms);
  await work();
}
