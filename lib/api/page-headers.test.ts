import { expect, test } from "vitest";
import { configure } from "@/lib/platform/config";
import { pageHeaders } from "./page-headers";

function headersWith(settings) {
  configure({
    BASE_URL: "http://localhost:3000",
    AUTH_GITHUB_ID: "",
    AUTH_GITHUB_SECRET: "",
    GITHUB_API_URL: "",
    ...settings,
  });
  return pageHeaders({ allowsEval: false });
}

test("HSTS is sent only for a site on HTTPS", () => {
  expect(headersWith({})).not.toHaveProperty("Strict-Transport-Security");
  expect(headersWith({ BASE_URL: "https://ship.example.com" })).toHaveProperty("Strict-Transport-Security");
});

test("a form may lead to GitHub only where one can sign in with it", () => {
  expect(headersWith({})["Content-Security-Policy"]).toContain("form-action 'self';");
  expect(
    headersWith({ AUTH_GITHUB_ID: "id", AUTH_GITHUB_SECRET: "secret" })["Content-Security-Policy"],
  ).toContain("form-action 'self' https://github.com;");
});
