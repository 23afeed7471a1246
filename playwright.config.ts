import { defineConfig } from "@playwright/test";
import { findBrowser } from "./bin/system/browser.mjs";

// There is no `webServer`: each spec starts the product with the settings that it needs.
export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  workers: 2,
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
