import fc from "fast-check";
import { expect, test } from "vitest";
import { isStorable, mixOf, SEEDED } from "@/e2e/support/fuzz";
import { firstFitting, namePattern } from "./name-pattern";

test("any pattern that is accepted can be stored, and a glob fits as its regular expression does", () => {
  fc.assert(
    fc.property(mixOf(["a", "*", "@", "npm:"]), (text) => isStorable(namePattern.safeParse(text).data)),
    SEEDED,
  );
  const of = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 4 });
  fc.assert(
    fc.property(of("ab*"), of("ab*"), of("ab"), (start, end, name) => {
      const glob = `${start}*${end}`;
      const fits = firstFitting([glob])({ source: "npm", name }) === 0;
      return fits === new RegExp(`^${glob.replaceAll("*", ".*")}$`).test(name);
    }),
    SEEDED,
  );
});

test("a pattern takes a scope, a glob or one source's names, however they are spelled", () => {
  const placeOf = firstFitting([
    "@acme",
    "acme_*",
    "github.com/Acme/",
    "pypi:internal",
    "*-secret-*",
    "com.corp",
    "org.corp.*",
    "docker.io/corp/*",
    "billing",
  ]);
  const places = [
    ["npm", "@acme/ui", 0],
    ["npm", "@acme-labs/ui", -1],
    ["pypi", "Acme.billing", 1],
    ["go", "github.com/acme/tool/v2", 2],
    ["go", "github.com/acmeinc/tool", -1],
    ["pypi", "internal", 3],
    ["npm", "internal", -1],
    ["npm", "top-secret-thing", 4],
    ["pypi", "top__secret--thing", 4],
    ["maven", "com.corp.billing:api", 5],
    ["maven", "com.corporate:api", -1],
    ["maven", "org.corp:api", 6],
    ["docker", "corp/web", 7],
    ["docker", "library/billing", 8],
    ["nuget", "Billing.Core", 8],
    ["npm", "billing.js", -1],
  ];
  expect(places.map(([source, name]) => [source, name, placeOf({ source, name })])).toEqual(places);
});
