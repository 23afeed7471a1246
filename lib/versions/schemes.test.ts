// Each order is checked against the examples in its ecosystem's own documents.
import fc from "fast-check";
import { expect, test } from "vitest";
import { mixOf, SEEDED } from "@/e2e/support/fuzz";
import { findTag, imageVersioning, semver, titleVersioning } from ".";
import { gemVersioning } from "./gem";
import { mavenVersioning } from "./maven";
import { nugetVersioning } from "./nuget";
import { pep440 } from "./pep440";

const labelsOf = (versioning, tags) =>
  versioning.label(
    tags.map((tag, index) => ({ tag, flagged: false, withdrawn: false, at: new Date(index) })),
  );

// Ascending, with a star before each prerelease.
test.each([
  [
    "PEP 440",
    pep440,
    `*1.dev0 *1.0.dev456 *1.0a1 *1.0a2.dev456 *1.0a12.dev456 *1.0a12 *1.0b1.dev456 *1.0b2 *1.0b2.post345.dev456
     *1.0b2.post345 *1.0rc1.dev456 *1.0rc1 1.0 1.0+abc.5 1.0+abc.7 1.0+5 *1.0.post456.dev34 1.0.post456 1.0.15
     *1.1.dev1 2014.4 1!1.0`,
  ],
  [
    "Maven",
    mavenVersioning,
    `*1-a1 *1-alpha-2 *1.0.0-Beta1 *1-M2 *1.0.RC1 *1-cr2 *1-snapshot 1 1-sp 1-sp-1 1-sp.1 1-foo2 1.foo10 1-1 1.1
     *2.0.0.CR1 2.0.0.Final 2.0.1.RELEASE 2.10`,
  ],
  ["Gem::Version", gemVersioning, "0.9 *1.0.a.2 *1.0.a9 *1.0.a10 *1.0.b1 *1.0.0-rc1 1.0 1.0.0.1 3.2 3.10"],
  [
    "NuGet",
    nugetVersioning,
    `*1.0.1-aaa *1.0.1-alpha10 *1.0.1-alpha2 *1.0.1-BETA *1.0.1-open *1.0.1-rc.2 *1.0.1-rc.10 *1.0.1-zzz 1.0.1
     1.0.1.2 1.0.1.10 1.1`,
  ],
])("%s", (_, versioning, listed) => {
  const marked = listed.split(/\s+/);
  const tags = marked.map((each) => each.replace("*", ""));
  for (const [index, tag] of tags.entries())
    expect(tags.filter((other) => versioning.compare(other, tag) < 0)).toEqual(tags.slice(0, index));
  const { labels } = labelsOf(versioning, tags);
  expect(tags.map((tag) => (labels.get(tag).prerelease ? `*${tag}` : tag))).toEqual(marked);
});

test("a Maven variant is measured against its own kind", () => {
  const { labels, latest } = labelsOf(mavenVersioning, [
    "32.1-jre",
    "32.1-android",
    "33.0-jre",
    "33.0-android",
  ]);
  expect(latest).toBe("33.0-jre");
  for (const variant of ["jre", "android"])
    expect(labels.get(`33.0-${variant}`)).toMatchObject({
      bump: "major",
      previous: `32.1-${variant}`,
      backport: false,
    });
});

test.each([
  ["tools", null, "1.2.0rc1", "v1.2.0-rc.1"],
  ["tools", null, "1.2b1", "1.2.0-beta.1"],
  ["tools", null, "1.2", "v1.2"],
  ["tools", null, "1.2.0.0", "v1.2.0"],
  ["tools", null, "1.2.0.pre.rc.1", "v1.2.0-rc.1"],
  ["tools", null, "1.2.0.post1", null],
  ["acme_core", null, "1.2.0", "acme-core-v1.2.0"],
  ["com.acme:kernel", null, "1.2.0.Final", "kernel-1.2.0"],
  ["com.acme:tools", null, "1.2.0-jre", "v1.2.0"],
  ["github.com/acme/tools", null, "v1.2.0", "v1.2.0"],
  ["github.com/acme/tools", null, "v3.0.0+incompatible", "v3.0.0"],
  ["github.com/acme/tools/sub/v2", "sub", "v2.1.0", "sub/v2.1.0"],
])("the tag of %s in %s at %s is %s", (name, directory, version, tag) => {
  const tags = ["v1.2", "v1.2.0", "v1.2.0-rc.1", "1.2.0-beta.1", "v2.1.0", "sub/v2.1.0", "v3.0.0"];
  expect(
    findTag("acme/tools", { name, directory }, version, [...tags, "acme-core-v1.2.0", "kernel-1.2.0"]),
  ).toBe(tag);
});

test.each(
  Object.entries({
    semver,
    pep440,
    mavenVersioning,
    gemVersioning,
    nugetVersioning,
    imageVersioning,
    titleVersioning,
  }),
)("%s puts any texts in one order, and labels each", (_, versioning) => {
  const numbers = fc.constantFrom("1", "1.0", "1.0.0", "v1.0.0", "1.1.0", "9".repeat(20));
  const tag = fc.tuple(
    numbers,
    mixOf([".", "-", "+", "0", "1", "a", "rc", "RC", "sp", "ga", "dev", "post"], 4),
  );
  fc.assert(
    fc.property(
      fc.uniqueArray(
        tag.map((parts) => parts.join("")),
        { minLength: 3, maxLength: 8 },
      ),
      (tags) => {
        const { compare } = versioning;
        const sorted = tags.toSorted(compare);
        const isTotal = sorted.every((a, i) =>
          sorted.slice(i + 1).every((b) => compare(a, b) < 0 && compare(b, a) > 0),
        );
        return isTotal && labelsOf(versioning, tags).labels.size === tags.length;
      },
    ),
    { ...SEEDED, numRuns: 100 },
  );
});
