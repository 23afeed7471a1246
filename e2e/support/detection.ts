// One repository on GitHub, for tests of which of its releases are told.
import { beforeEach, describe } from "vitest";
import { DAY, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { viewProject } from "@/lib/projects/view-project";
import { advance, github } from "./world";

export let repo;

export const view = (name = "acme/widget") => viewProject("github", name, { limit: 100 });
export const labelsOf = async (tag) => (await view()).releases.find((release) => release.tag === tag);
export const longAgo = (days) => ({
  publishedAt: new Date(Date.now() - days * DAY),
  createdAt: new Date(Date.now() - days * DAY),
});

export const ship = (tag, options) => {
  advance(SECOND);
  repo.release(tag, options);
};
export const fillWith = (count) => {
  for (let n = 0; n < count; n++) repo.release(`v0.${n}.0`, longAgo(2000 - n));
};

/** Defines these tests once for each of GitHub's APIs, with a fresh `repo`. */
export const overEachApi = (subject: string, tests: (token: string) => void) =>
  describe.each([
    ["anonymous REST", ""],
    ["GraphQL", "test-token"],
  ])(`over %s, ${subject}`, (_, token) => {
    beforeEach(() => {
      configure({ GITHUB_TOKEN: token });
      github.quota.anonymous.limit = 5000;
      repo = github.addRepo("acme/widget");
    });
    tests(token);
  });
