import fs from "node:fs";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { counted } from "@/lib/utils/figures";
import { dump } from "../database/backup/dump";
import { alreadyThere } from "../database/backup/file";
import { keptSecret, type SecretName } from "../launcher/data-dir";
import { explainAs, withInstallation } from "./installation";

const datedName = () =>
  `shipbell-${now()
    .toISOString()
    .replace(/[-:]|\.\d+/g, "")}.backup`;

const generated = async (name: SecretName) => (config()[name] ? undefined : keptSecret(name));

export async function backup(file = datedName()) {
  if (fs.existsSync(file)) throw alreadyThere(file);
  const secrets = { AUTH_SECRET: await generated("AUTH_SECRET"), API_KEY: await generated("API_KEY") };
  const { header, rows } = await withInstallation({ create: false }, ({ url }) =>
    dump(url, file, secrets),
  ).catch(
    explainAs(
      `${file} was not written`,
      "Check that its folder exists and has room, and that the database is up.",
    ),
  );

  const megabytes = (fs.statSync(file).size / 1e6).toFixed(1);
  console.log(
    `Wrote ${counted(rows, "row")} of ${counted(header.tables.length, "table")} to ${file} (${megabytes} MB).`,
  );
  const held = Object.entries(header.secrets).flatMap(([name, secret]) => (secret ? name : []));
  if (held.length > 0) console.log(`It holds the generated ${held.join(" and ")}, so keep it private.`);
  if (!header.secrets.AUTH_SECRET)
    console.log("It does not hold AUTH_SECRET. Keep that too: the backup cannot be restored without it.");
}
