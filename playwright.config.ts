import { defineConfig } from "@playwright/test";
import { findBrowser } from "./bin/system/browser.mjs";

const LONG = /(demo|pages|subscription)\.spec\.ts$/;

// There is no `webServer`: each spec starts the product with the settings that it needs.
export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  // The long ones start first, so that none is left to run alone at the end.
  projects: [
    { name: "long", testMatch: LONG },
    { name: "short", testIgnore: LONG },
  ],
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    // Recording a trace slows every test. `--trace on` gives one.
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: await findBrowser(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
      ],
    },
  },
});
