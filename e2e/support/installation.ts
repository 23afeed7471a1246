// Several processes of the built product on one database, with stand-ins for upstreams.
import { onTestFinished } from "vitest";
import { withDatabase } from "@/bin/database/connect";
import { startGitHub } from "../stand-ins/github";
import { startResend } from "../stand-ins/resend";
import { createDatabase } from "./database";
import { startProduct, type Product } from "./product";
import { addSubscribers, followThroughApi } from "./subscribers";

/** Lasts until the test ends. It has one repository, acme/widget. */
export async function createInstallation() {
  const { url, drop } = await createDatabase();
  const [github, resend] = await Promise.all([startGitHub(), startResend()]);
  const repo = github.addRepo("acme/widget");
  repo.release("v1.0.0");
  const products: Product[] = [];
  const stopAll = () => Promise.all(products.map((product) => product.stop()));
  onTestFinished(async () => {
    await stopAll();
    await Promise.all([github.close(), resend.close(), drop()]);
  });

  return {
    github,
    resend,
    stopAll,

    async start(settings = {}) {
      const upstreams = {
        GITHUB_API_URL: github.url,
        RESEND_BASE_URL: resend.url,
        RESEND_API_KEY: "re_test",
      };
      const shared = { DATABASE_URL: url, AUTH_SECRET: "one secret for every process", API_KEY: "one-key" };
      products.push(await startProduct({ ...upstreams, ...shared, SCHEDULER: "external", ...settings }));
      return products.at(-1)!;
    },

    /** Publishes a release that this many addresses follow. No scan has seen it yet. */
    async shipTo(product: Product, count: number) {
      await followThroughApi(product, resend, "acme/widget");
      await addSubscribers(url, "acme/widget", count - 1);
      resend.mails.length = 0;
      repo.release("v1.1.0", { body: "The notes." });
    },

    /** Spares the wait for the batches of dead processes to fall due again. */
    endLeases: () =>
      withDatabase(url, (client) =>
        client.query('UPDATE "Batch" SET "dueAt" = $1', [new Date().toISOString()]),
      ),

    /** Whether the ledger has a release for this many addresses, and has settled every one as sent. */
    async hasSent(count: number) {
      const query = `SELECT FROM "Delivery" WHERE kind = 'event' AND status = 'sent'`;
      return (await withDatabase(url, (client) => client.query(query))).rowCount === count;
    },
  };
}
