import { expect, test } from "vitest";
import { measureFrom } from "./distance";

test.each([
  ["npm", "4.2.1", "4.2.1", null],
  ["npm", "4.2.1", "3.9.9", null],
  ["npm", "4.2.1", "4.10.0", "minor"],
  ["npm", "4.2.1", "5.0.1", "major"],
  ["pypi", "4.2", "4.2.0", null],
  ["pypi", "4.2", "4.2.1", "patch"],
  ["npm", "5.0.0-rc.1", "5.0.0", "unknown"],
  ["npm", "5.0.0-rc.1", "5.0.1", "patch"],
  ["crates", "0.9.1", "0.9.1+zstd.1.5.5", null],
  ["maven", "32.0.0-android", "33.0.0-jre", null],
  ["maven", "32.0.0-android", "33.0.0-android", "major"],
  ["go", "v0.0.0-20240101000000-abcdef123456", "v0.1.0", "minor"],
  ["github", "v4", "v4.9.0", null],
  ["github", "v4", "v5.0.0", "major"],
  ["github", "v4.1.0", "v4.1.1", "patch"],
  ["github", "v3", "codeql-bundle-v9.0.0", null],
  ["docker", "17-alpine", "17.4-alpine", null],
  ["docker", "17-alpine", "18.0-alpine", "major"],
  ["docker", "17-alpine", "18-alpine", "major"],
  ["docker", "20240101", "20240329", "unknown"],
  ["docker", "17-alpine", "18.0", null],
  ["docker", "3.20", "20240329", null],
])("on %s, from %s, %s is ahead by %s", (source, version, tag, bump) => {
  const from = measureFrom({ source, name: "acme/tool" }, version);
  expect(from.precedes(tag) ? (from.bumpTo(tag) ?? "unknown") : null).toBe(bump);
});
