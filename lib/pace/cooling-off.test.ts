import { expect, test } from "vitest";
import { subscribeDestination } from "@/e2e/support/destinations";
import { checkThenSend, DAILY, start, statuses } from "@/e2e/support/pace";
import { advance, alerts, npm, operator, scan, send, subjects, useWorld } from "@/e2e/support/world";
import { editFollowing } from "@/lib/following/edit-following";
import { DAY, fromNow, HOUR, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { previewProject } from "@/lib/projects/preview";

useWorld({ GITHUB_TOKEN: "test-token" });

test("a release that is cooling off goes once it has stood, and not while it is missing", async () => {
  const { repos } = await start({}, ["stands", "pulled", "returns"], { coolingDays: 3 });
  for (const repo of repos) repo.release("v1.1.0");
  await scan();
  const { releases } = await previewProject(operator, { project: "acme/stands", rule: { coolingDays: 3 } });
  expect(
    releases.map(({ coolsUntil }) => coolsUntil && Math.round(msUntil(new Date(coolsUntil)) / DAY)),
  ).toEqual([3, null]);

  advance(3 * DAY + MINUTE);
  await send();
  expect(alerts(), "nothing has been checked for days").toEqual([]);
  for (const repo of repos.slice(1)) repo.deleteRelease("v1.1.0");
  await checkThenSend();
  expect(subjects()).toEqual(["New release: acme/stands v1.1.0"]);

  repos[2].release("v1.1.0");
  advance(HOUR + MINUTE);
  await checkThenSend();
  expect(subjects().slice(1)).toEqual(["New release: acme/returns v1.1.0"]);
  expect((await statuses()).sort()).toEqual(["cancelled", "sent", "sent"]);
});

test("it goes in the first digest after it has stood, by the rule as it is changed", async () => {
  const { repos, actor, workspaceId, log } = await start(DAILY, ["a"], { coolingDays: 7 });
  repos[0].release("v1.1.0");
  await scan();
  const hoursLeft = async () => Math.round(msUntil(new Date((await log())[0].nextTryAt!)) / HOUR);
  expect(await hoursLeft()).toBe(7 * 24 + 21);
  await editFollowing(actor, workspaceId, { action: "rule", rule: { coolingDays: 1 }, filter: {} });
  expect(await hoursLeft()).toBe(24 + 21);
  advance(46 * HOUR);
  await send();
  await checkThenSend();
  expect(subjects()).toEqual(["Daily digest: acme/a v1.1.0"]);
});

test("a package that is cooling off does not hold back its repository's release, nor repeat it", async () => {
  const { repos, emailId } = await start({}, ["a"]);
  const pkg = npm.addPackage("a", { repository: "git+https://github.com/acme/a.git" });
  pkg.publish("1.0.0", { at: fromNow(-DAY) });
  await subscribeDestination(emailId!, "npm:a", { coolingDays: 2 });
  advance(SECOND);
  pkg.publish("1.1.0");
  await scan();
  repos[0].release("v1.1.0");
  await scan();
  expect(subjects()).toEqual(["New release: acme/a v1.1.0"]);
  expect(await statuses()).toEqual(["cancelled", "sent"]);
});
