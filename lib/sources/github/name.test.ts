import { expect, test } from "vitest";
import { configure } from "@/lib/platform/config";
import { parseName } from "./name";

configure({ BASE_URL: "", GITHUB_API_URL: "https://git.example.com/api/v3" });

test.each([
  "Vercel/next.js",
  "  Vercel / next.js\n",
  "\u200BVercel/next.js/",
  "github:Vercel/next.js",
  "Vercel/next.js.git",
  "github.com/Vercel/next.js",
  "https://github.com/Vercel/next.js",
  "HTTP://WWW.GitHub.com/Vercel/next.js/",
  "https://github.com/Vercel/next.js/releases/tag/v15.0.0",
  "https://github.com/Vercel/next.js/blob/canary/readme.md#L3",
  "https://github.com/Vercel/next.js?tab=readme-ov-file#getting-started",
  "<https://github.com/Vercel/next.js>",
  "https://api.github.com/repos/Vercel/next.js/releases",
  "https://raw.githubusercontent.com/Vercel/next.js/canary/package.json",
  "git@github.com:Vercel/next.js.git",
  "https://git.example.com/Vercel/next.js/pulls",
  "ssh://git@github.com:22/Vercel/next.js.git",
  "git+https://user:password@github.com/Vercel/next.js.git",
  "git clone https://github.com/Vercel/next.js.git",
  "gh repo clone Vercel/next.js",
])("%j names Vercel/next.js", (pasted) => {
  expect(parseName(pasted)).toBe("Vercel/next.js");
});

test("an owner's name may be all digits", () => {
  expect(parseName("git@github.com:1234/tools.git")).toBe("1234/tools");
});

test.each([
  "",
  "react",
  "a/b/c",
  "a/..",
  "-a/b",
  "a/b c",
  "a/b?x=1",
  "https://github.com/facebook",
  "https://gitlab.com/a/b",
  "https://github.com.example.org/a/b",
  `a/${"b".repeat(101)}`,
])("%j names nothing", (pasted) => {
  expect(parseName(pasted)).toBeNull();
});
