import { randomUUID } from "node:crypto";
import { sleep } from "@/lib/platform/clock";
import { figure, heading, seconds } from "./report";
import { peakMemory, withRig } from "./rig";

/** In no order, as a real list is, which is the harder case for the indexes. */
const fileOf = (rows: number) =>
  Buffer.from(
    "Email Address,Name,Team\n" +
      Array.from(
        { length: rows },
        (_, n) => `${randomUUID().slice(0, 8)}.${n}@example.com,Reader ${n},Team ${n % 97}\n`,
      ).join(""),
  );

/** Into an empty installation. It returns how long the import and the export took. */
const importRows = (rows: number, importLimit: number, exportLimit?: number) =>
  withRig(async (rig) => {
    heading(`Import ${rows.toLocaleString("en")} subscribers`);
    const product = await rig.start();
    async function call(path: string, body?: Buffer<ArrayBuffer>) {
      const response = await fetch(`${product.url}/api/v1/topics/1/subscribers${path}`, {
        method: body ? "POST" : "GET",
        headers: { "x-api-key": product.apiKey },
        body,
      });
      if (!response.ok) throw new Error(await response.text());
      return response.text();
    }

    const file = fileOf(rows);
    const ready = () => seconds(() => fetch(`${product.url}/ready`).then((response) => response.text()));
    await Promise.all([ready(), call("/import", Buffer.from("email\n"))]);
    let [report, slowest] = ["", 0];
    const importing = seconds(async () => (report = await call("/import", file)));
    while (!(await Promise.race([importing, sleep(100)]))) slowest = Math.max(slowest, await ready());
    figure("time", await importing, "s", { atMost: importLimit });
    figure("added", JSON.parse(report).added, "", { atLeast: rows });
    figure("slowest other request meanwhile", slowest * 1000, "ms");

    const READS = {
      "the first page": "",
      "the counts": "/counts",
      "a search that finds nobody": "?q=nobody",
      "the suppressed": "?status=suppressed",
    };
    for (const [name, path] of Object.entries(READS))
      figure(name, 1000 * (await seconds(() => call(path))), "ms");
    const exporting = await seconds(() => call("/export"));
    figure("the export", exporting, "s", exportLimit ? { atMost: exportLimit } : undefined);
    figure("the app's peak memory", peakMemory(product), "MB", { atMost: 350 });
    return { importing: await importing, exporting };
  });

export async function subscribers() {
  const { importing, exporting } = await importRows(100_000, 10);
  await importRows(1_000_000, 12 * importing, 12 * exporting);
}
