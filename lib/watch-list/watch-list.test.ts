import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { isStorable, mixOf, SEEDED, unlessRefused } from "@/e2e/support/fuzz";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { github, useWorld } from "@/e2e/support/world";
import { watchListCalls } from "@/lib/api/v1/watch-list";
import { viewImport } from "@/lib/following/imports/view-imports";
import { runJobs } from "@/lib/jobs/run-jobs";
import { ago, DAY, fromNow, MINUTE, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { exportList } from "./export-list";
import { MAX_FILE_BYTES } from "./file";
import { readFile } from "./read-file";

useWorld({ GITHUB_TOKEN: "test-token" });

const LIST = `# Shipbell watch list: each destination, and the projects that it follows.
Inbox only:
  - acme/a
  - name: acme/b
    paused: true
ada@example.com:
  - name: acme/a
    bump: minor
    range: "1.10"
  - name: acme/b
    coolingDays: 3
    streams:
      - ""
      - cli
  - acme/c
`;

describe("importing", () => {
  let ada;
  beforeEach(async () => {
    ada = await createMember();
    for (const name of "abcd") github.addRepo(`acme/${name}`).release("v1.0.0", { publishedAt: ago(DAY) });
  });
  const post = (name, body, query?) =>
    call(watchListCalls[name].handler, {
      body,
      query,
      params: { workspaceId: ada.workspaceId },
      headers: { "x-api-key": ada.apiKey, "content-type": "application/x-www-form-urlencoded" },
    });
  async function imported(text, query?) {
    const { body } = await post("import", text, query);
    await runJobs(fromNow(MINUTE));
    return viewImport(ada.actor, ada.workspaceId, body.id);
  }
  const exported = () => exportList(ada.actor, ada.workspaceId);

  test("an empty workspace gives back the file that it was given, and a repeat changes nothing", async () => {
    expect(await imported(LIST)).toMatchObject({ list: "file", added: 5, changed: 0, failures: [] });
    expect(await exported()).toBe(LIST);
    expect(await imported(LIST)).toMatchObject({ done: 5, already: 5, finishedAt: expect.any(String) });
  });

  test("does what the preview says, deletes nothing and lifts no unsubscribe", async () => {
    await imported(LIST);
    const where = { project: { key: "acme/c" } };
    await db().subscription.updateMany({ where, data: { status: "ended", endedAt: now() } });
    const text = `Inbox only: [acme/a, acme/b]
ada@example.com: [{name: acme/a, bump: major}, acme/c, "https://ada:secret@example.com/x"]
"#gone": [acme/d, acme/missing, ACME/D]`;
    const query = { destinationId: ada.inboxId };
    expect((await post("preview", text, query)).body).toMatchObject({
      add: { first: [{ name: "acme/d", to: "Inbox only" }, { name: "acme/missing" }] },
      change: { first: [{ before: "Every stable release · Paused" }, { rule: "Major releases only" }] },
      unchanged: 1,
      failures: { first: [{ name: "acme/c" }, { name: "https://example.com/x" }, { name: "ACME/D" }] },
      unknownDestinations: { first: ["#gone"] },
    });
    expect(await imported(text, query)).toMatchObject({
      total: 8,
      done: 8,
      added: 1,
      changed: 2,
      already: 1,
    });
    expect(await exported()).toContain(
      "  - acme/b\n  - acme/d\nada@example.com:\n  - name: acme/a\n    bump: major\n  - name: acme/b\n",
    );
    expect(await db().subscription.findMany({ where })).toMatchObject([{ status: "ended" }]);
  });

  test("OPML leaves the rules of what is followed, and a file over the limit is refused", async () => {
    await imported(LIST);
    const outlines = ["a", "d"].map(
      (name) => `<outline xmlUrl="https://github.com/acme/${name}/releases.atom"/>`,
    );
    expect(await imported(`<opml><body>${outlines.join("")}</body></opml>`)).toMatchObject({
      added: 1,
      already: 1,
    });
    expect(await exported()).toBe(`${LIST}  - acme/d\n`);
    expect((await post("preview", " ".repeat(MAX_FILE_BYTES + 1))).status).toBe(413);
  });
});

describe("reading", () => {
  const read = async (text) =>
    (await readFile(Buffer.from(text))).entries.map(({ project, rule }) => [
      `${project?.source.id}:${project?.name}`,
      rule,
    ]);

  test("values mean what was typed, and anchors share a rule", async () => {
    const text = `\ufeff- &calm {name: a/b, range: 1.10, prereleases: yes, coolingDays: 2}\r
- {<<: *calm, name: npm:@scope/c, range: 18, prereleases: false, distTags: next}\r\n-\r\n`;
    expect(await read(text)).toEqual([
      ["github:a/b", { range: "1.10", prereleases: true, coolingDays: 2 }],
      ["npm:@scope/c", { range: "18", coolingDays: 2, distTags: ["next"] }],
    ]);
  });

  test.each([
    ["https://github.com/a/b/releases.atom", "github:a/b", {}],
    ["https://github.com/a/b/tags.atom", "github:a/b", { tags: true }],
    ["https://gitlab.com/a/b/c//-/tags?format=atom", "gitlab:a/b/c", { tags: true }],
    ["https://gitlab.com/a/b/-/releases.atom", "gitlab:a/b", {}],
    ["https://codeberg.org/a/b/releases.rss", "gitea:a/b", {}],
    ["https://pypi.org/rss/project/flask/releases.xml", "pypi:flask", {}],
    ["https://static.crates.io/rss/crates/serde.xml", "crates:serde", {}],
    ["https://github.com/a/b/commits.atom", "feed:https://github.com/a/b/commits.atom", {}],
    [
      "https://gitlab.com/a/b/-/tags?format=atom&amp;feed_token=x",
      "feed:https://gitlab.com/a/b/-/tags?format=atom&feed_token=x",
      {},
    ],
  ])("OPML's %s is %s", async (url, name, rule) => {
    const opml = `<opml><body><outline text="Folder"><outline xmlUrl="${url}"/></outline><outline xmlurl="${url}"/></body></opml>`;
    expect(await read(opml)).toEqual([
      [name, rule],
      [name, rule],
    ]);
  });

  const doubling = Array.from({ length: 30 }, (_, n) => `- &a${n + 1} [*a${n}, *a${n}]`).join("\n");
  test.each([
    ["- a/b\n- name: c/d\n  bumb: minor", 'Line 3: "bumb" is not a known key'],
    ["- name: c/d\n  bump: huge", "Line 2: bump: Choose"],
    ["- name: c/d\n  paused: maybe", "Line 2: paused is true or false"],
    ["- name: c/d\n  range: >=2", "Line 2: "],
    ["- name: c/d\n  name: e/f", "Line 2: This cannot be read as YAML: duplicated mapping key"],
    ["Inbox only:\n  - a/b\n#releases:\n  - c/d", 'Line 3: Put quotes round "#releases"'],
    ["- a/b\n---\n- c/d", "Line 3: A second document"],
    ["a/b\nc/d", "Line 1: Expected a list"],
    ["- a/b\n- [,,,]", "Line 2: This cannot be read as YAML"],
    ["# Nothing", "lists no projects"],
    ["[".repeat(100_000), "Nest at most 20"],
    [`- &a0 ${"x".repeat(1000)}\n${doubling}`, "aliases may stand for at most 5,000,000"],
    [`- &a [${"{},".repeat(1000)}]\n${"- *a\n".repeat(100)}`, "at most 500,000 values"],
    ["&a [*a]", "Nest at most 20"],
    ["# One\n\nInbox only: # Two\n  -\n  - a/b\n\n  # Three\n  - [c/d]", "Line 8: Expected a project"],
    [
      Array.from({ length: 501 }, (_, n) => `- {name: a/b, include: v${n}}\n`).join(""),
      "500 different patterns",
    ],
    [`<opml><body>${"<a/>".repeat(100_000)}</body></opml>`, "at most 100,000 tags"],
    ["- a/b\n".repeat(20_001), "at most 20,000 projects"],
    ["<opml>\n<body>\n<outline></body></opml>", "Line 3: "],
    ["<html><p>Sign in</p></html>", "not OPML"],
  ])("broken file %#", async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({
      extra: { details: [{ field: "file", message: expect.stringContaining(message) }] },
    });
  });
});

test("any file is refused with a message, or gives names and rules that can be stored", async () => {
  const yaml = mixOf(
    ["\n- a/b", "\n  ", ": ", "[", "]", "&a ", "*a", "<<: ", '"', '"\\0"', '"\\ud800"', "x"],
    3,
  );
  const opml = mixOf(
    ["<outline>", "</outline>", '<outline xmlUrl="https://h.io/&#0;&#xD800;"/>', "<!--", "&"],
    3,
  );
  const file = fc.oneof(
    yaml.map((text) => `- name: a/b\n  include: ${text}`),
    opml.map((text) => `<opml><body>${text}</body></opml>`),
  );
  await fc.assert(
    fc.asyncProperty(file, async (text) => {
      const read = await unlessRefused(() => readFile(Buffer.from(text)));
      return isStorable(read?.entries.map(({ project, rule }) => [project?.name, rule]));
    }),
    SEEDED,
  );
});
