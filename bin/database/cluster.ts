import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { SetupError } from "@/lib/platform/config";
import { entriesBelow, failureIn, runOn, type Account } from "./programs";

const MAJOR_VERSION = "18";
const NOBODY = { uid: 65534, gid: 65534 };
const PASSWORD_FILE = "shipbell-password";
const DRAFT_PREFIX = "postgres-draft-";
export const USER = "shipbell";

/** PostgreSQL's files in a data folder. */
export function clusterIn(dataDir: string) {
  const { dev, ino } = fs.statSync(dataDir, { bigint: true });
  return {
    dataDir,
    folder: path.join(dataDir, "postgres"),
    logFile: path.join(dataDir, "postgres.log"),
    /** Shows in the server's command line, and so tells it from every other process. */
    serverName: `shipbell-${dev}-${ino}-postgres`,
  };
}

export type Cluster = ReturnType<typeof clusterIn>;

export const passwordOf = ({ folder }: Cluster) => fs.readFileSync(path.join(folder, PASSWORD_FILE), "utf8");

export function checkVersion({ folder }: Cluster) {
  if (!fs.existsSync(folder)) return;
  const version = fs.readFileSync(path.join(folder, "PG_VERSION"), "utf8").trim();
  if (version === MAJOR_VERSION) return;
  throw new SetupError(
    `${folder} holds data of PostgreSQL ${version}, and the embedded one is ${MAJOR_VERSION}. ` +
      `Serve it with PostgreSQL ${version} and set DATABASE_URL, or choose another DATA_DIR.`,
  );
}

/** Under root, the server runs as the user who owns its files, or else as nobody. */
export function accountFor({ folder }: Cluster): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const owner = fs.statSync(folder, { throwIfNoEntry: false });
  return owner?.uid ? { uid: owner.uid, gid: owner.gid } : NOBODY;
}

function handOver(folder: string, account?: Account) {
  if (!account || fs.statSync(folder).uid === account.uid) return;
  for (const entry of entriesBelow(folder).reverse()) fs.lchownSync(entry, account.uid, account.gid);
}

/** Makes the cluster if there is none. It is made aside and moved in, so that a kill leaves no half of one. */
export async function ensureCluster(cluster: Cluster, programs: string, account?: Account) {
  const { dataDir, folder, logFile } = cluster;
  if (fs.existsSync(folder)) return handOver(folder, account);

  const draft = fs.mkdtempSync(path.join(dataDir, DRAFT_PREFIX));
  try {
    fs.writeFileSync(path.join(draft, PASSWORD_FILE), randomBytes(24).toString("hex"), { mode: 0o600 });
    handOver(draft, account);
    const initdb = runOn(
      { program: path.join(programs, "bin/initdb"), folder: draft, logFile, account },
      (at) => [
        `--pgdata=${at}/data`,
        `--username=${USER}`,
        `--pwfile=${at}/${PASSWORD_FILE}`,
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--locale=C",
        "--locale-provider=builtin",
        "--builtin-locale=C.UTF-8",
      ],
    );
    const [code] = await once(initdb, "exit");
    if (code !== 0) throw failureIn(logFile);
    fs.renameSync(path.join(draft, PASSWORD_FILE), path.join(draft, "data", PASSWORD_FILE));
    fs.renameSync(path.join(draft, "data"), folder);
  } finally {
    for (const name of fs.readdirSync(dataDir).filter((name) => name.startsWith(DRAFT_PREFIX))) {
      fs.rmSync(path.join(dataDir, name), { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
