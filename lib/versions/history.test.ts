import { describe, expect, test } from "vitest";
import { labelHistory } from "./history";

const entry = (tag, at, more = {}) => ({ tag, at, flagged: false, withdrawn: false, ...more });
const day = (n) => new Date(Date.UTC(2024, 0, 1 + n));
/** Tags published a day apart, in this order. */
const dated = (tags) => tags.split(" ").map((tag, i) => entry(tag, day(i)));
const undated = (tags) => tags.split(" ").map((tag) => entry(tag, null));
const label = (entries) => labelHistory("acme/widget", entries);
const newest = (tags) => label(dated(tags)).labels.get(tags.split(" ").at(-1));
const marked = (entries, mark) =>
  entries.map(({ tag }) => tag).filter((tag) => label(entries).labels.get(tag)[mark]);

describe("bump", () => {
  test.each([
    ["1.9.0 1.10.0", "minor"],
    ["0.9 0.9.1", "patch"],
    ["1.4.0 2.0.0-rc.1 2.0.0", "major"],
    ["1.4.0 2.0.0-rc.1 2.0.0-rc.2", "major"],
    ["2.5.12 2.6.4 2.5.13", "patch"],
    ["3.4 3.5 3.5a", "patch"],
    ["v1.28.0+k3s1 v1.29.0+k3s1 v1.29.0+k3s2", "patch"],
    ["v15.0.0 v16.0.0-ee v16.0.0", "major"],
    ["1.0.0 2.0.0 v2.0.0", "major"],
    ["cli@1.0.0 v3.0.0 cli@1.1.0", "minor"],
    ["1.0.0", null],
    ["2023.12.9 2024.1.0", null],
    ["23.10 24.04", null],
    ["b1099 b1100", null],
    ["v254 v255", null],
    ["v1.20.4 2024.1.0", null],
  ])("the last of %s is %s", (tags, bump) => expect(newest(tags).bump).toBe(bump));
});

describe("backports", () => {
  test("a patch to an older line is one, and is not the latest", () => {
    const entries = dated("2.5.12 2.6.4 2.5.13");
    expect(marked(entries, "backport")).toEqual(["2.5.13"]);
    expect(label(entries).latest).toBe("2.6.4");
  });

  test("the higher release must be strictly earlier, and undated is earliest", () => {
    expect(marked([entry("2.0.0", day(1)), entry("1.0.1", day(1))], "backport")).toEqual([]);
    expect(marked([entry("2.0.0", null), entry("1.0.0", null), entry("1.0.1", day(1))], "backport")).toEqual([
      "1.0.1",
    ]);
  });

  test.each(["2.0.0-rc.1 1.0.1", "v2.0.0 gopls/v0.1.0", "v2.0.0 v2.0.0-ee", "v2.0.0 2.0.0", "v2.1.0 v2"])(
    "%s has none",
    (tags) => expect(marked(dated(tags), "backport")).toEqual([]),
  );

  test.each(["withdrawn", "flagged"])("a %s release is not the latest and makes none", (mark) => {
    const entries = [entry("2.0.0", day(0), { [mark]: true }), entry("1.0.1", day(1))];
    expect(marked(entries, "backport")).toEqual([]);
    expect(label(entries).latest).toBe("1.0.1");
  });
});

describe("rolling tags", () => {
  test.each([
    ["v4 v4.1.0", ["v4"]],
    ["v1 v1.1", ["v1"]],
    ["v1.2 v1.2.0", ["v1.2"]],
    ["v1.2.1 v1.2", ["v1.2"]],
    ["v4.1.0 v4 v5", ["v4", "v5"]],
    ["18-alpine 18.2.0-alpine", ["18-alpine"]],
    ["v1.2 v1.2.1 v1.3", []],
    ["v1.0 v1.0.0 v1.1", ["v1.0"]],
    ["v255 v255.1 v256", []],
    ["v1 v2 v3", []],
    ["21+35 21-ga 21.0.1+12 21.0.1-ga", []],
    ["v4 cli/v4.1.0", []],
  ])("in %s they are %j", (tags, rolling) => expect(marked(dated(tags), "rolling")).toEqual(rolling));
});

describe("a suffix that only semver calls a prerelease", () => {
  test.each([
    ["1.0.0 2.0.0-1", true],
    ["1.0.0 2.0.0-new-parser", true],
    ["1.0.0 1.0.0-1", false],
    ["1.0.0 1.0.0-cluster", false],
    ["7.0.9-1 7.1.0-1 7.1.1-0", false],
    ["1.0.0 1.1.0-fork.1 1.2.0-fork.1 1.3.0-fork.1", false],
    ["1.1.0-try.1 1.1.0 1.2.0-try.1 1.2.0 1.3.0-try.1", true],
  ])("in %s: %s", (tags, prerelease) => expect(newest(tags).prerelease).toBe(prerelease));

  test("a revision comes after its version", () => {
    expect(label(dated("1.0.0 1.0.0-1")).latest).toBe("1.0.0-1");
  });

  test("upstream's flag still counts", () => {
    expect(marked([entry("7.1.1-2", null, { flagged: true })], "prerelease")).toEqual(["7.1.1-2"]);
  });
});

describe.each([
  ["dated", dated],
  ["undated", undated],
])("latest, %s", (_, history) => {
  test.each([
    "20150213.1",
    "2024-01-15",
    "2024.01.15",
    "2015.1",
    "v999.0.0",
    "v999.0.0-test",
    "test-1",
    "b77",
    "12345",
  ])("a stray %s captures nothing", (stray) => {
    expect(label(history(`v1.0.0 v1.1.0 ${stray}`)).latest).toBe("v1.1.0");
    const later = [...history(`v1.0.0 v1.1.0 ${stray}`), entry("v1.2.0", day(9))];
    expect(label(later).latest).toBe("v1.2.0");
    expect(label(later).labels.get("v1.2.0")).toMatchObject({ backport: false, bump: "minor" });
  });

  test.each([
    ["v1.0.0 v1.1.0 v1.2.0 v1.3.0 2024.1.0 2024.1.1 2024.2.0", "2024.2.0"],
    ["v1.0.0 v1.1.0 2024.01.05 2024.02.07 2024.03.01", "2024.03.01"],
    ["2019.1 2019.2 v1.0.0 v1.1.0 v1.2.0", "v1.2.0"],
    ["20240101 20240201", "20240201"],
    ["v1.0.0 cli@9.0.0 v2.0.0-rc.1 nightly", "v1.0.0"],
    ["20150213.1 cli@1.0.0", "cli@1.0.0"],
    ["v2.0.0 v2.0.0-ee", "v2.0.0"],
    ["v1.0.0-rc.1 first-import", null],
    ["latest nightly", null],
  ])("of %s is %s", (tags, latest) => expect(label(history(tags)).latest).toBe(latest));
});

describe("latest, by the dates", () => {
  test.each([
    ["v1.0.0 v1.1.0 v1.2.0 2024.1.0", "2024.1.0"],
    ["v1.0.0 v1.1.0 2024.1.0 2024.2.0 v1.1.1", "2024.2.0"],
    ["2023.1 2023.2 2023.3 2023.4 v1.0.0 v1.1.0", "v1.1.0"],
    ["20230101 20230201 20230301 v0.0.1", "20230301"],
    ["core@5.0.0 core@5.1.0 cli@2.0.0 cli@1.0.1", "cli@2.0.0"],
    ["zebra aardvark nightly", "aardvark"],
  ])("of %s is %s", (tags, latest) => expect(label(dated(tags)).latest).toBe(latest));

  test("the first dated release corrects a guess made without dates", () => {
    const baseline = undated("2019.1 2019.2 2019.3 v1.0.0");
    expect(label(baseline).latest).toBe("2019.3");
    expect(label([...baseline, entry("v1.1.0", day(0))]).latest).toBe("v1.1.0");
  });
});
