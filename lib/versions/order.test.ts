import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { labelHistory } from "./history";
import { compareTags } from "./order";
import { inRange, isValidRange } from "./range";

const PROJECT = "acme/widget";
const compare = (a, b) => Math.sign(compareTags(PROJECT, a, b));
const check = (property) => fc.assert(property, { seed: 20240115, numRuns: 500 });
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

// Few values, so that tags often tie on their numbers.
const likelyTag = joined(
  fc.constantFrom("", "v", "v", "widget-", "cli@", "b", "rc-"),
  fc.constantFrom("1", "1", "2", "999", "2024", "20240115"),
  fc.constantFrom("", ".0", ".1", ".0.0", ".0.1", ".1.0", "_1", ".01"),
  fc.constantFrom("", "", "", "a", "b1", "-rc.1", ".dev0", "-1", "-ee", "-acme", "+k3s1", ".post1", ".x"),
);
const noise = fc.string({ unit: fc.constantFrom(..."019abrvx._-+/@"), maxLength: 300, size: "max" });
const anyTag = fc.oneof({ arbitrary: likelyTag, weight: 6 }, noise, fc.string({ unit: "binary" }));
const anyHistory = fc.uniqueArray(
  fc.record({
    tag: anyTag,
    flagged: fc.nat(5).map((n) => n === 0),
    withdrawn: fc.nat(5).map((n) => n === 0),
    at: fc.option(fc.nat(5).map((day) => new Date(Date.UTC(2024, 0, day)))),
  }),
  { selector: ({ tag }) => tag, maxLength: 30, size: "max" },
);

test.each([
  "1.0.dev1 1.0a1 1.0b2 1.0rc9 1.0rc10 1.0 1.0.post1 1.0.1",
  "v3.3.0.M3 v3.3.0.RC1 v3.3.0.RELEASE v3.3.0.SP1 v3.4.0-M1 v3.4.0",
  "Widget_1_0_2-pre9 Widget_1_0_2 Widget_1_0_2a Widget_1_0_2z Widget_1_0_2za widget-3.0.0",
  "v1.29.1-rc2+k3s1 v1.29.1+k3s2 v1.29.1+k3s10 v1.29.10+k3s1",
  "V_9_9_P1 V_9_9_P2 V_10_0_P1",
  "v1.20.4 v2021.8.0 2021.11.10 2021.11.10-1 2021.11.10.2",
  "RELEASE.2024-01-05T05-04-32Z RELEASE.2024-01-05T11-00-00Z RELEASE.2024-02-01T00-00-00Z",
  "notes cli@9.0.0 b999 b1000 20150213.1 v1.0.0",
])("sorts %s", (tags) => {
  expect(tags.split(" ").reverse().sort(compare).join(" ")).toBe(tags);
});

test("the order is antisymmetric, and only equal tags tie", () => {
  check(
    fc.property(anyTag, anyTag, (a, b) => {
      expect(compare(a, b) + compare(b, a)).toBe(0);
      expect(compare(a, b) === 0).toBe(a === b);
    }),
  );
});

test("the order is transitive", () => {
  check(
    fc.property(fc.uniqueArray(anyTag, { minLength: 3, maxLength: 10 }), (tags) => {
      const sorted = tags.toSorted(compare);
      return sorted.every((a, i) => sorted.slice(i + 1).every((b) => compare(a, b) < 0));
    }),
  );
});

test("the order agrees with semver", () => {
  const identifier = fc.constantFrom("0", "2", "10", "alpha", "beta", "dev", "next", "rc", "acme", "zeta");
  const version = joined(
    fc.constantFrom("0.0.0", "0.9.0", "0.10.0", "1.0.0", "1.0.2", "1.0.10", "10.0.0"),
    fc.array(identifier, { maxLength: 3 }).map((parts) => (parts.length ? `-${parts.join(".")}` : "")),
  );
  check(fc.property(version, version, (a, b) => compare(`v${a}`, `v${b}`) === semver.compare(a, b)));
});

test("any text is read without an error", () => {
  check(
    fc.property(anyTag, anyTag, anyTag, (project, tag, range) => {
      const { labels } = labelHistory(project, [{ tag, flagged: false, at: null, withdrawn: false }]);
      expect([...labels.keys()]).toEqual([tag]);
      expect(inRange(project, tag, range) && !isValidRange(range)).toBe(false);
    }),
  );
});

test("labels do not depend on the order of the entries", () => {
  const shuffled = anyHistory.chain((entries) =>
    fc.tuple(fc.constant(entries), fc.shuffledSubarray(entries, { minLength: entries.length })),
  );
  check(
    fc.property(shuffled, ([entries, others]) => {
      expect(labelHistory(PROJECT, others)).toEqual(labelHistory(PROJECT, entries));
    }),
  );
});

test("the latest is stable, fixed, still there and no backport", () => {
  check(
    fc.property(anyHistory, (entries) => {
      const { labels, latest } = labelHistory(PROJECT, entries);
      fc.pre(latest !== null);
      expect(labels.get(latest)).toMatchObject({ prerelease: false, rolling: false, backport: false });
      expect(entries.find(({ tag }) => tag === latest)).toMatchObject({ flagged: false, withdrawn: false });
    }),
  );
});
