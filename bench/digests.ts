import { addFollowedProjects } from "@/e2e/support/projects";
import { audit } from "@/e2e/support/subscribers";
import { sleep } from "@/lib/platform/clock";
import { figure, heading, seconds } from "./report";
import { peakMemory, withRig } from "./rig";

const DESTINATIONS = 50_000;
const PROJECTS = 200;
const FOLLOWED = 5;

const notesOf = (project: number) =>
  [
    project % 20 ? "## Features" : "## Security",
    ...Array.from(
      { length: 12 },
      (_, n) => `* Handle the case in which \`option${n}\` was ignored, by @someone in #${project + n}`,
    ),
  ].join("\n");

// Each follows one project out of every fifth of the list, so that hardly two digests are alike.
const ADD_READERS = `
  WITH address AS (
    INSERT INTO "Address" (email, "allowanceFullAt")
    SELECT 'reader-' || n || '@example.com', 'epoch' FROM generate_series(1, ${DESTINATIONS}) n RETURNING id, email
  ), destination AS (
    INSERT INTO "Destination" (channel, target, "addressId", pace)
    SELECT 'email', email, id, jsonb_build_object('every', 'day', 'at', $2::text, 'timeZone', ($1::text[])[id % cardinality($1::text[]) + 1])
    FROM address RETURNING id
  )
  INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
  SELECT (SELECT MIN(id) FROM "Project") + part * ${PROJECTS / FOLLOWED} + (hashtext(id || ' ' || part) & 2147483647) % ${PROJECTS / FOLLOWED},
    id, 'active', 'epoch'
  FROM destination, generate_series(0, ${FOLLOWED - 1}) part`;

export function digests() {
  heading(
    `Daily digests for ${DESTINATIONS.toLocaleString("en")} addresses, each of ${FOLLOWED} of ${PROJECTS} projects, with no limit at Resend`,
  );
  return withRig(async (rig) => {
    const { github, resend } = rig;
    Object.assign(resend, { requestsPerSecond: 100_000, latency: 50, keepBodies: false });
    const repos = await addFollowedProjects(rig.databaseUrl, github, PROJECTS);
    const scanner = await rig.start();
    await scanner.tick({ all: true });
    await rig.query(`DELETE FROM "Destination"`);
    // This minute of the hour has just passed, so nothing falls due early.
    const at = `09:${String((new Date().getUTCMinutes() + 59) % 60).padStart(2, "0")}`;
    await rig.query(ADD_READERS, [
      Intl.supportedValuesOf("timeZone").filter((zone) => zone.startsWith("Europe/")),
      at,
    ]);
    await rig.query("VACUUM ANALYZE");

    repos.forEach((repo, index) => repo.release(index % 10 ? "v1.9.0" : "v2.0.0", { body: notesOf(index) }));
    const countOwed = async () => (await rig.query(`SELECT COUNT(*)::int FROM "Delivery"`))[0].count;
    const owing = await seconds(async () => {
      for (let ticks = 0; ticks < 20 && (await countOwed()) < DESTINATIONS * FOLLOWED; ticks++)
        await scanner.tick({ all: true });
    });
    figure("finding the releases and planning their deliveries", owing, "s");

    // A day passes.
    await rig.query(
      `UPDATE "Delivery" SET "dueAt" = "dueAt" - interval '1 day', "plannedAt" = "plannedAt" - interval '1 day'`,
    );
    await rig.query("VACUUM ANALYZE");
    const product = await rig.start({ SCHEDULER: "internal" });
    const startedAt = Date.now();
    for (let sent = -1; resend.mails.length > sent; await sleep(5000)) sent = resend.mails.length;

    const { lost, doubled } = audit(resend.mails, DESTINATIONS);
    figure(
      "all built, stored and accepted by the provider",
      (resend.mails.at(-1)!.at - startedAt) / 1000,
      "s",
      { atMost: 60 },
    );
    figure("peak memory", peakMemory(product), "MB");
    figure("lost or doubled", lost + doubled, "", { atMost: 0 });
  });
}
