import assert from "node:assert/strict";
import path from "node:path";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { startProduct, type Product } from "./support/product";
import { followThroughApi, tokenIn } from "./support/subscribers";

async function read(url: string) {
  const response = await fetch(url);
  assert.equal(response.status, 200, url);
  return response.text();
}

/** Reads a page and every style sheet and script that it names. */
async function checkPage({ url }: Product, page: string, expected: { text: string; css: string }) {
  const html = await read(url + page);
  assert.ok(html.includes(expected.text), `${page} does not say "${expected.text}".`);
  const assets = html.match(/(?<=(src|href)=")\/[^"?]+\.(css|js)\b/g) ?? [];
  const contents = await Promise.all(assets.map((asset) => read(url + asset)));
  assert.ok(contents.join().includes(expected.css), `${page} has no style for ${expected.css}.`);
}

/** With `npx shipbell` in a folder where it is installed: subscribes, confirms and hears of a release. */
export async function runMainJob(home: string, user?: { uid: number; gid: number }) {
  const [github, resend] = await Promise.all([startGitHub(), startResend()]);
  const repo = github.addRepo("acme/widget");
  repo.release("v1.0.0");

  const startedAt = performance.now();
  const product = await startProduct(
    {
      HOME: home,
      DATA_DIR: path.join(home, "data"),
      GITHUB_API_URL: github.url,
      RESEND_BASE_URL: resend.url,
      RESEND_API_KEY: "re_test",
      SCHEDULER: "external",
    },
    { command: ["npx", "--offline", "shipbell"], cwd: home, ...user },
  );
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);

  try {
    await followThroughApi(product, resend, "acme/widget");
    repo.release("v1.1.0", { body: "Widgets now spin." });
    await product.tick({ all: true });
    const [, alert, ...more] = resend.mailsTo("ada@example.com");
    assert.match(alert?.html ?? "", /Widgets now spin\./);
    assert.deepEqual(more, []);

    const css = ".flex{";
    await checkPage(product, "/", { text: "Shipbell", css });
    await checkPage(product, "/projects/github/acme/widget", { text: "v1.1.0", css });
    await checkPage(product, `/unsubscribe/${tokenIn(alert, "unsubscribe")}`, { text: "acme/widget", css });
    await checkPage(product, "/api-docs", { text: "Shipbell API", css: ".swagger-ui{" });
    assert.ok(JSON.parse(await read(`${product.url}/api-docs/openapi.json`)).paths["/api/subscribe"]);
  } finally {
    // As Ctrl-C does.
    process.kill(-product.pid, "SIGINT");
    await Promise.all([product.exited, github.close(), resend.close()]);
  }
  console.log(`As user ${user?.uid ?? process.getuid?.()} it was ready in ${seconds} s and did its job.`);
}
