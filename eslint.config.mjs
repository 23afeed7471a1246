import next from "eslint-config-next/core-web-vitals";
import nextTypeScript from "eslint-config-next/typescript";
import boundaries from "eslint-plugin-boundaries";
import { defineConfig, globalIgnores } from "eslint/config";

const TESTS = ["**/*.test.{ts,tsx}", "e2e/**"];

/** @param {string[]} names */
const inLib = (...names) => names.map((name) => `lib/${name}`);

// The first pattern that fits decides, so a folder of lib that is not named here holds use cases.
const layers = {
  page: ["app"],
  component: ["components"],
  email: ["emails"],
  "way-in": inLib("api", "grpc", "bots", "tick"),
  common: inLib("sources/common", "manifests/common"),
  "plug-in": inLib("sources/*", "channels/*", "manifests/*"),
  registry: inLib("sources", "channels", "manifests"),
  platform: inLib("platform"),
  pure: inLib("versions", "rules", "markdown", "calendar", "errors", "utils"),
  "use-case": inLib("*"),
  demo: ["bin/demo"],
  launcher: ["bin"],
  bench: ["bench"],
  e2e: ["e2e"],
};

/** @typedef {keyof typeof layers} Layer */

/** @type {Layer[]} */
const belowWaysIn = ["use-case", "registry", "email", "platform", "pure"];

/** @type {Partial<Record<Layer, Layer[]>>} */
const mayImport = {
  page: ["component", "way-in", ...belowWaysIn],
  "way-in": ["way-in", ...belowWaysIn],
  "use-case": belowWaysIn,
  registry: ["plug-in", "registry", "email", "platform", "pure"],
  common: ["registry", "platform", "pure"],
  "plug-in": ["common", "registry", "email", "platform", "pure"],
  component: ["pure"],
  email: ["pure"],
  platform: ["pure"],
  pure: ["pure"],
  launcher: ["way-in", ...belowWaysIn],
};

/** @param {Layer[]} types */
const any = (...types) => ({ element: { type: types } });

const policies = [
  ...Object.entries(mayImport).map(([type, allowed]) => ({
    from: { element: { type } },
    allow: { to: any(...allowed) },
  })),
  {
    from: any("component", "email"),
    allow: { to: any("way-in", ...belowWaysIn), dependency: { kind: "type" } },
  },
  { from: any("demo", "bench"), allow: { to: { element: { type: "*" } } } },
  {
    from: any("page", "component", "email", "way-in", "registry", "plug-in", "common"),
    disallow: { to: { file: { categories: "database" } } },
    message: "Only use cases touch the database, its leases and its providers.",
  },
];

const onlyConfigReadsEnvironment = "Read settings through lib/platform/config.ts.";
/** @param {string} [exception] */
const environmentRule = (exception = "") => [
  "error",
  {
    selector: `MemberExpression[object.name=process][property.name=env]${exception}`,
    message: onlyConfigReadsEnvironment,
  },
  {
    selector: "VariableDeclarator[init.name=process] Property[key.name=env]",
    message: onlyConfigReadsEnvironment,
  },
  { selector: "[source.value=/^(node:)?process$/]", message: onlyConfigReadsEnvironment },
];

export default defineConfig(
  globalIgnores([
    "dist",
    ".data*",
    "lib/platform/generated",
    "lib/grpc/gen",
    "test-results",
    "playwright-report",
  ]),
  next,
  nextTypeScript,
  {
    name: "A test's use… helpers are not React hooks",
    files: TESTS,
    rules: { "react-hooks/rules-of-hooks": "off" },
  },
  {
    name: "Promises are awaited",
    files: ["**/*.{ts,tsx}", "bin/**/*.mjs"],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/no-floating-promises": "error" },
  },
  {
    name: "Imports point down",
    ignores: TESTS,
    plugins: { boundaries },
    settings: {
      "boundaries/elements": Object.entries(layers).map(([type, pattern]) => ({
        type,
        pattern,
        partialMatch: false,
      })),
      "boundaries/files": [
        {
          category: "database",
          pattern: ["lib/platform/{db,leases,providers}.ts", "lib/platform/generated/**"],
        },
      ],
    },
    rules: { "boundaries/dependencies": ["error", { default: "disallow", policies }] },
  },
  {
    name: "Files at the top, which are in no layer, keep clear of test code",
    files: ["*.{ts,mjs}"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["**/e2e/**", "**/bin/demo/**", "**/bench/**"] }],
    },
  },
  {
    name: "One module reads the environment",
    ignores: [...TESTS, "lib/platform/config.ts", "bin/**", "bench/**"],
    rules: { "no-restricted-syntax": environmentRule() },
  },
  {
    files: ["instrumentation.ts"],
    rules: { "no-restricted-syntax": environmentRule(":not([parent.property.name=NEXT_RUNTIME])") },
  },
);
