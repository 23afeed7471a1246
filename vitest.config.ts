import { defaultExclude, defineConfig } from "vitest/config";

const resolve = { alias: { "@": import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    // The product tests mostly wait, for leases to run out and processes to start.
    maxWorkers: 3,
    globalSetup: "e2e/support/global-setup.ts",
    projects: [
      {
        resolve,
        test: {
          name: "unit",
          isolate: false,
          setupFiles: "e2e/support/fresh-start.ts",
          include: ["**/*.test.{ts,tsx}"],
          exclude: [...defaultExclude, "dist/**", ".next/**", ".data*/**", "e2e/*.test.ts"],
          testTimeout: 30_000,
          hookTimeout: 30_000,
        },
      },
      {
        resolve,
        test: { name: "product", include: ["e2e/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
      },
    ],
  },
});
