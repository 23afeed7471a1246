import fc from "fast-check";
import { encode, wrap } from "nodemailer/lib/qp";
import { afterEach, describe, expect, test, vi } from "vitest";
import { mixOf, SEEDED } from "@/e2e/support/fuzz";
import { renderMail } from "@/emails";
import { fillMarks } from "./fields";
import { markedBody } from "./post-body";

const siteUrl = "https://shipbell.example";
const dashboard = `${siteUrl}/dashboard?from=mail`;
const token = "5e".repeat(32);
const link = `${siteUrl}/unsubscribe/${token}`;
const project = { source: "github", name: "acme/app", url: "https://github.com/acme/app" };

const release = (tag, fields = {}) => ({
  kind: "released",
  tag,
  title: null,
  notes: `Notes of ${tag}.`,
  url: `${project.url}/releases/tag/${encodeURIComponent(tag)}`,
  publishedAt: new Date("2026-03-04T23:30:00Z"),
  prerelease: false,
  backport: false,
  bump: null,
  ...fields,
});
const releases = (count, fields) =>
  Array.from({ length: count }, (_, index) => release(`v${index + 1}`, fields));
const news = (releases, fields = {}) =>
  renderMail(
    { kind: "news", project, releases, notices: [], sample: false, ...fields },
    { siteUrl, siteName: "Shipbell", link },
  );

const hrefs = (html) => [...html.matchAll(/href="([^"]*)"/g)].map(([, url]) => url);
const expectInBothParts = ({ html, text }, ...phrases) =>
  phrases.forEach((phrase) => [html, text].forEach((part) => expect(part).toContain(phrase)));

afterEach(() => vi.useRealTimers());

test("a confirmation has its link as a button and spelled out", async () => {
  const link = `${siteUrl}/confirm/${token}`;
  const mail = await renderMail({ kind: "confirmation", project }, { siteUrl, siteName: "Shipbell", link });
  expect(mail.subject).toBe("Confirm your subscription to acme/app");
  expect(hrefs(mail.html)).toEqual([link, link, dashboard]);
  expect(mail.html).toContain(`>${link}</a>`);
  expect(mail.text.match(/https?:\S+/g)).toEqual([link, dashboard]);
  expectInBothParts(mail, "7 days", "nothing happens");
});

describe("news", () => {
  test.each([
    [1, "New release: acme/app v1"],
    [2, "New release: acme/app v1 (and v2)"],
    [4, "New release: acme/app v1 (and v2, v3, v4)"],
    [5, "New release: acme/app v1 (and 4 more)"],
  ])("the subject for %i", async (count, subject) => {
    expect((await news(releases(count))).subject).toBe(subject);
  });

  test("a release is linked above its notes, in a lean mail", async () => {
    const lead = release("v2", { title: "Faster starts", bump: "major", backport: true, prerelease: true });
    const mail = await news([lead]);
    expectInBothParts(mail, "Faster starts", "major", "backport", "prerelease", "4 March 2026, 23:30 UTC");
    expectInBothParts(mail, "because you subscribed to acme/app", "Unsubscribe", link, lead.url);
    for (const part of [mail.html, mail.text]) {
      expect(part.indexOf(lead.url)).toBeLessThan(part.indexOf("Notes of v2."));
      expect(part).not.toMatch(/Read the full notes|sample/);
    }
    expect(Buffer.byteLength(mail.html)).toBeLessThan(5_000);
  });

  test.each([
    ["tagged", "tag"],
    ["promoted", "now stable"],
    ["rebuilt", "rebuilt"],
  ])("%s has its badge, with no notes or date", async (kind, badge) => {
    const { html } = await news([release("v1", { kind, notes: null, publishedAt: null })]);
    expect(html).toContain(`>${badge}</span>`);
  });

  test.each(["App 1.2.0", "Release v1.2.0", " "])(
    "the title %j adds nothing and is left out",
    async (title) => {
      expect(await news([release("v1.2.0", { title })])).toEqual(await news([release("v1.2.0")]));
    },
  );

  test("a sample says that it is one", async () => {
    const mail = await news(releases(1), { sample: true });
    expect(mail.subject).toBe("Sample: acme/app v1");
    expectInBothParts(mail, "the sample you asked for");
  });

  test.each([
    [{ kind: "moved", formerName: "old/app" }, "old/app moved to acme/app", "nothing you need to do"],
    [{ kind: "gone" }, "acme/app is no longer available", "deleted or made private"],
    [{ kind: "blocked" }, "acme/app is blocked by its host", "We keep checking"],
    [{ kind: "failing" }, "acme/app could not be checked", "over a day"],
    [
      { kind: "tagsAhead", tag: "v9" },
      "acme/app tagged v9 without a release",
      `${siteUrl}/projects/github/acme/app`,
    ],
  ])("the notice %j, alone and beside a release", async (notice, subject, phrase) => {
    const alone = await news([], { notices: [notice] });
    expect(alone.subject).toBe(subject);
    expectInBothParts(alone, subject, phrase, link);
    expectInBothParts(await news(releases(1), { notices: [notice] }), subject, phrase, "Notes of v1.");
  });

  test("of 203 releases all are linked and three have notes", async () => {
    const all = releases(203, { bump: "patch" });
    const mail = await news(all);
    expect(hrefs(mail.html)).toEqual([project.url, ...all.map(({ url }) => url), link, dashboard]);
    expect(mail.text.match(/Notes of/g)).toHaveLength(3);
    expect(mail.text).toContain(`- v203 (patch): ${all.at(-1).url}`);
  });

  test("further releases are counted", async () => {
    expectInBothParts(await news(releases(1_000)), "And 797 more");
  });

  test("the same content gives the same mail a year later", async () => {
    const first = await news(releases(5));
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 365 * 86_400_000 });
    expect(await news(releases(5))).toEqual(first);
  });
});

describe("hostile upstreams", () => {
  test("markup in a tag, a title or notes stays text, and only web addresses are linked", async () => {
    const markup = '"></title><img src=x onerror=alert(1)><script>alert(1)</script>';
    const hostile = release(markup, { title: markup, notes: markup, url: "javascript:alert(1)" });
    const { html } = await news(Array(5).fill(hostile), { notices: [{ kind: "tagsAhead", tag: markup }] });
    expect(html).not.toMatch(/<img|<script|javascript:/);
    expect(html).toContain("&lt;img src=x");
  });

  test("a subject is one bounded line", async () => {
    const tag = `v1\r\nBcc: a@example.com\u2028\u202e\0=?utf-8?q?x?=${"😀".repeat(5_000)}`;
    const { subject } = await news([release(tag)]);
    expect(subject).toMatch(/^New release: acme\/app v1 Bcc: a@example.com = \?utf-8\?q\?x\?=😀{1,100}…$/u);
  });

  test("notes cannot have a recipient's token put into a link of theirs", async () => {
    const notes = `[a](https://example.com/${token}) [b](https://example.com/&#53;${token.slice(1)})`;
    const { subject, html, text } = await news([release(token, { notes, title: link })]);
    expect([subject, html, text].map((part) => part.split(token).length - 1)).toEqual([0, 1, 1]);
    expect(hrefs(html).at(-2)).toBe(link);
  });
});

describe("Gmail's 102 KB", () => {
  const fill = (piece) => piece.repeat(125_000 / piece.length);
  const wide = "😀".repeat(300);
  const extreme = {
    tag: wide,
    title: `a${wide}`,
    notes: fill("😀"),
    url: `${project.url}?${"=".repeat(950)}`,
  };

  test.each(
    Object.entries({
      "multi-byte text": [releases(1, { notes: fill("- 変更された機能の説明\n") })],
      "one multi-byte paragraph": [releases(1, { notes: fill("é😀") })],
      links: [releases(1, { notes: fill(`* Fix by @me in ${project.url}/pull/1234\n`) })],
      "equals signs": [releases(1, { notes: fill("a===") })],
      "1,000 releases": [releases(1_000, { notes: fill("- A `change` in #1\n") })],
      "every field at its worst": [
        releases(4, extreme),
        { notices: Array(50).fill({ kind: "tagsAhead", tag: wide }) },
      ],
      "addresses that grow when escaped": [
        releases(9, { notes: fill("a "), url: `${project.url}?${"&".repeat(1_900)}` }),
      ],
    }),
  )("holds for %s, however it is encoded", async (_, content) => {
    const mail = await news(...content);
    const bytes = Buffer.from(mail.html);
    expect(bytes.length).toBeGreaterThan(15_000);
    expect(bytes.length).toBeLessThanOrEqual(70_000);
    expect(wrap(encode(bytes), 76).length).toBeLessThan(102_000);
    expect(mail.html).not.toMatch(/<script|\0|\ufffd/);
    expectInBothParts(mail, "Read the full notes", link);
  });
});

test("in any post, every field is filled and its value stays text", () => {
  const content = mixOf([
    "{{name}}",
    "#{username}",
    "{{name|",
    "}}",
    "<a href=",
    '"',
    ">",
    "<script>",
    "[",
    "](",
    ")",
    "`",
  ]);
  fc.assert(
    fc.property(
      content,
      fc.constantFrom("markdown", "html", "verbatim"),
      fc.boolean(),
      (content, format, asWritten) => {
        const { marks, html } = markedBody({ title: "Hi", content, format }, { asWritten });
        const filled = fillMarks(marks, html, { name: `"'><evil>` });
        return !filled.includes("<evil") && !filled.includes(marks.prefix);
      },
    ),
    SEEDED,
  );
});
