import { describe, expect, test } from "vitest";
import { rangesOf } from "./ranges";
import { readRecord } from "./record";

describe("a record", () => {
  const read = async (fields) => (await readRecord({ id: "X-1", ...fields })).record;
  const vector = (type, score) => ({ severity: [{ type, score }] });
  const inCrate = (fields) => ({ affected: [{ package: { ecosystem: "crates.io", name: "a" }, ...fields }] });
  const CRITICAL = vector("CVSS_V3", "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H");

  test.each([
    ["critical", CRITICAL],
    ["moderate", { ...CRITICAL, database_specific: { severity: "MEDIUM" } }],
    ["high", vector("CVSS_V4", "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N")],
    ["critical", inCrate(CRITICAL)],
    ["low", { ...CRITICAL, ...inCrate({ database_specific: { informational: "unmaintained" } }) }],
    ["malware", { id: "MAL-2025-1" }],
    ["malware", { database_specific: { severity: "CRITICAL", cwe_ids: ["CWE-506"] } }],
    ["unknown", vector("CVSS_V4", "CVSS:4.0/AV:N")],
    ["unknown", { severity: "bad", affected: 7, aliases: null, database_specific: [] }],
  ])("is %s: %j", async (severity, fields) => {
    expect((await read(fields)).severity).toBe(severity);
  });

  test("has one short line for a summary, and no alias that is only related", async () => {
    const details = "### Impact\n\nVersion 1.2 leaks\0\nheaders. More follows.";
    expect(await read({ details, related: ["X-2"], upstream: ["X-3"] })).toMatchObject({
      summary: "Version 1.2 leaks headers.",
      aliases: [],
    });
    expect((await read({ summary: "a".repeat(9000) })).summary).toHaveLength(200);
  });

  // `1.0<2.0` is introduced and fixed, and `1.0=2.0` introduced and last affected.
  test.each([
    ["npm", "npm", "2.0.0<2.10.0 0<1.9.3", ["1.2.0"], "1.9.3"],
    ["npm", "npm", "2.0.0<2.10.0 0<1.9.3", ["1.2.0", "2.9.0"], "2.10.0"],
    ["npm", "npm", "0<1.5.0 1.5.0<1.6.0", ["1.0.0"], "1.6.0"],
    ["npm", "npm", "0=1.9.0 2.0.0<2.3.0", ["1.9.0"], null],
    ["npm", "npm", "0<1.5.0 1.5.0=1.6.0", ["1.0.0"], null],
    ["pypi", "PyPI", "0<1.0 1.1a1<1.1.post1", ["1.1.0"], "1.1.post1"],
    ["go", "Go", "0<0.17.0", ["v0.0.0-20210101000000-abcdef123456"], "v0.17.0"],
    ["maven", "Maven", "2.0-beta9<2.15.0", ["2.0"], "2.15.0"],
    ["github", "GitHub Actions", "0<41", ["v40.2.3"], "v41"],
  ])("of %s (%s) with %s, for %j, is fixed in %s", async (source, ecosystem, spans, versions, fixedIn) => {
    const events = spans.split(" ").flatMap((span) => {
      const [introduced, sign, end] = span.split(/([<=])/);
      return [{ [sign === "<" ? "fixed" : "last_affected"]: end }, { introduced }];
    });
    const decoy = [{ introduced: "0" }, { fixed: "99.0.0" }];
    const ranges = [
      { type: "GIT", events: decoy },
      { type: "ECOSYSTEM", events },
    ];
    const affected = [
      { package: { ecosystem, name: "other" }, ranges: [{ type: "ECOSYSTEM", events: decoy }] },
      { package: { ecosystem, name: "own" }, ranges },
    ];
    const own = { source, key: "own", name: "own" };
    expect(rangesOf(own, [await read({ affected })]).fixedIn(versions)).toBe(fixedIn);
  });
});
