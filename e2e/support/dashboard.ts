// The built product for the dashboard's specs. This process shares its database, to arrange and to look.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type BrowserContext, type Page } from "@playwright/test";
import type axe from "axe-core";
import { startScratch } from "@/bin/database/scratch";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { startGitHub } from "../stand-ins/github";
import { startNpm } from "../stand-ins/npm";
import { startOsv } from "../stand-ins/osv";
import { startResend } from "../stand-ins/resend";
import { reservePort } from "./ports";
import { startProduct } from "./product";

export { createMember } from "./members";

export async function startDashboard(given: Record<string, string> = {}) {
  const [postgres, github, npm, osv, resend, port] = await Promise.all([
    startScratch(),
    startGitHub(),
    startNpm(),
    startOsv(),
    startResend({ requestsPerSecond: 10_000 }),
    reservePort(),
  ]);
  const settings = {
    PORT: String(port),
    BASE_URL: `http://localhost:${port}`,
    DATABASE_URL: postgres.url,
    AUTH_SECRET: "a secret for the dashboard's tests alone",
    GITHUB_API_URL: github.url,
    NPM_REGISTRY_URL: npm.url,
    OSV_API_URL: osv.url,
    GITHUB_TOKEN: "test-token",
    RESEND_BASE_URL: resend.url,
    RESEND_API_KEY: "re_test",
    SCHEDULER: "external",
    ...given,
  };
  const product = await startProduct(settings);
  configure({ ...settings, LOG_LEVEL: "silent" });

  return {
    url: product.url,
    product,
    github,
    npm,
    osv,
    resend,
    signIn: (context: BrowserContext, { cookie }: { cookie: { name: string; value: string } }) =>
      context.addCookies([{ ...cookie, url: product.url }]),
    async stop() {
      await Promise.all([product.stop(), db().$disconnect()]);
      // The next spec in this process has another database.
      forgetSingletons("db", "pool", "cache");
      await Promise.all([postgres.stop(), github.close(), npm.close(), osv.close(), resend.close()]);
    },
  };
}

/** Fails on what axe finds serious or critical. A page that is being refreshed lacks its title for a moment. */
export const expectAccessible = (page: Page) =>
  expect(() => expectNoViolations(page)).toPass({ timeout: 30_000 });

async function expectNoViolations(page: Page) {
  if (!(await page.evaluate(() => "axe" in window)))
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(async () => {
    const fading = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations === 1);
    await Promise.allSettled(fading.map(({ finished }) => finished));
    return (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ["violations"],
      iframes: false,
    });
  });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
