import { describe, expect, test, vi } from "vitest";
import { ada, after, toFirst, topicId, useTopic, work, write } from "@/e2e/support/posts";
import { advance, github, projectRow, resend, useWorld } from "@/e2e/support/world";
import { ago, DAY, fromNow, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { deletePost, sendPost } from "./control-post";
import { postStep } from "./post-step";
import { listPosts, viewPost } from "./view-posts";

// Work happens only when a test asks for it.
vi.mock("@/lib/scheduling/start-work");

useWorld();
useTopic();

const repeating = (unit = "day") => ({
  send: "at",
  at: fromNow(HOUR).toISOString(),
  timeZone: "UTC",
  repeat: { unit },
});
const issues = async () => (await listPosts(ada.actor, topicId, {})).items.filter(({ seriesId }) => seriesId);
const lastIssue = async () => ({ topicId, postId: (await issues())[0].id });

test("makes one issue for a run however many workers take it, and one for many missed runs", async () => {
  const { postId } = await write(repeating());
  advance(HOUR);
  await Promise.all([1, 2, 3].map(() => postStep({ key: `${postId}` })));
  await work();
  expect(toFirst()).toHaveLength(1);
  await after(5 * DAY + HOUR);
  expect(toFirst()).toHaveLength(2);
});

test("holds an issue that is over a day late, until the next run takes its place", async () => {
  await write(repeating("week"));
  await after(3 * DAY);
  expect(await issues()).toMatchObject([{ status: "held" }]);
  await after(4 * DAY + HOUR);
  expect(await issues()).toMatchObject([{ status: "sent" }]);
});

describe("with a round-up", () => {
  let repo;
  const told = () => toFirst().map(({ text }) => text.match(/(?<=releases\/tag\/)[^)]+/g).sort());
  const check = () => makeDue().then(() => scanDue(fromNow(MINUTE)));
  async function roundUp(given) {
    repo = github.addRepo("acme/widget");
    repo.release("v1.0.0", { publishedAt: ago(DAY) });
    const ids = await write({
      ...repeating(),
      content: "News:\n\n{{releases}}",
      projects: ["acme/widget"],
      ...given,
    });
    await check();
    advance(MINUTE);
    return ids;
  }

  test("takes no feed, which only its followers may see", async () => {
    const refusal = { code: "invalid_input" };
    await expect(roundUp({ projects: [`feed:${github.url}/news`] })).rejects.toMatchObject(refusal);
  });

  test("tells each release once, even one seen late, and skips a run with none", async () => {
    const ids = await roundUp();
    await after(HOUR);
    expect([told(), (await viewPost(ada.actor, ids)).skippedAt]).toEqual([[], expect.any(String)]);

    repo.release("v1.1.0", { name: "<i>Hi</i> {{email}}" });
    repo.release("v2.0.0-rc.1");
    repo.release("v1.1.1");
    await check();
    await db().release.updateMany({ where: { tag: "v1.1.1" }, data: { withdrawn: true } });
    repo.release("v1.2.0");
    await after(DAY);
    expect(toFirst()[0].html).toContain("&#x3C;i>Hi&#x3C;/i> {{email}}");
    await check();
    await db().release.updateMany({ where: { tag: "v1.1.1" }, data: { withdrawn: true } });
    await after(DAY);
    await after(DAY);
    expect(told()).toEqual([["v1.1.0"], ["v1.2.0"]]);

    await db().topic.deleteMany();
    await after(HOUR);
    expect((await projectRow("acme/widget")).followedSince).toBeNull();
  });

  test("waits for approval without piling up, and a discarded draft loses nothing", async () => {
    await roundUp({ approval: true });
    repo.release("v1.1.0");
    await check();
    await after(HOUR);
    await after(DAY);
    expect([await issues(), resend.mails]).toMatchObject([
      [{ status: "draft" }],
      [{ to: ["ada@example.com"], subject: "Waiting for approval: Hello" }],
    ]);

    await deletePost(ada.actor, await lastIssue());
    await after(DAY);
    repo.release("v1.2.0");
    await check();
    await sendPost(ada.actor, await lastIssue());
    await work();
    await after(DAY);
    expect([told(), (await issues()).length]).toEqual([[["v1.1.0", "v1.2.0"]], 1]);
  });
});
