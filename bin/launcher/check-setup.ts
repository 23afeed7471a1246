import { grpcState } from "@/lib/grpc/state";
import { config, SetupError } from "@/lib/platform/config";
import { checkVersion, clusterIn } from "../database/cluster";
import { withDatabase } from "../database/connect";
import { listeningProblem } from "../system/ports.mjs";
import { ensureWritable, inDataDir } from "./data-dir";

async function grpcProblem() {
  const { HOST, PORT, GRPC_PORT } = config();
  if (!GRPC_PORT) return;
  if (GRPC_PORT === PORT) return `Port ${PORT} is the site's. Set GRPC_PORT to another.`;
  return (await listeningProblem(HOST, GRPC_PORT))?.replace("PORT", "GRPC_PORT");
}

/** The faults that can be found at once, before anything is built or started. */
export async function checkSetup() {
  const { HOST, PORT, DATABASE_URL, AUTH_SECRET, API_KEY } = config();
  const problem = await listeningProblem(HOST, PORT);
  if (problem) throw new SetupError(problem);
  grpcState.whyOff = await grpcProblem();
  if (grpcState.whyOff && config().grpcPortIsChosen) throw new SetupError(grpcState.whyOff);

  if (DATABASE_URL) await withDatabase(DATABASE_URL, async () => {});
  if (!DATABASE_URL || !AUTH_SECRET || !API_KEY) await inDataDir(ensureWritable);
  if (!DATABASE_URL) await inDataDir((dataDir) => checkVersion(clusterIn(dataDir)));
}
