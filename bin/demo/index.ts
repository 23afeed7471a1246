// `npm run demo`: the built product, on data of its own, with stand-ins for GitHub and npm.
import { randomUUID } from "node:crypto";
import { startGitHub } from "@/e2e/stand-ins/github";
import { startNpm } from "@/e2e/stand-ins/npm";
import { config, configure, settings } from "@/lib/platform/config";
import { checkSetup } from "../launcher/check-setup";
import { inDataDir } from "../launcher/data-dir";
import { start } from "../launcher/start";
import { startControl } from "./control";
import { DEMO_EMAIL, fillOnce } from "./fill-once";
import { addPackages, PACKAGES } from "./packages";
import { addSamples, FAILING, STARGAZER } from "./samples";
import { openShipping } from "./shipping";

// Any other setting could reach a real database or provider, or show the mailbox to the network.
const HONOURED = ["PORT", "GRPC_PORT", "DATA_DIR", "API_KEY", "CRON_SECRET", "LOG_LEVEL"];

const ignored = Object.keys(settings.shape).filter((name) => !HONOURED.includes(name));
configure(Object.fromEntries(ignored.map((name) => [name, undefined])));
configure({
  DATA_DIR: process.env.DATA_DIR?.trim() || ".data-demo",
  ADMIN_EMAILS: DEMO_EMAIL,
  CRON_SECRET: config().CRON_SECRET ?? randomUUID(),
});
await checkSetup();

const token = randomUUID();
const github = await startGitHub({ tokens: [token] });
const { samples, history } = addSamples(github);
const npm = await startNpm();
for (const { publish } of [...history, ...addPackages(npm)]) publish();
github.fail({ repository: FAILING }, { times: Infinity });
const ship = await inDataDir((dataDir) => openShipping(dataDir, samples[0]!));
const controlUrl = await startControl(ship);
const query = new URLSearchParams(samples.map(({ fullName }) => ["sample", fullName]));
query.append("sample", `npm:${PACKAGES[0]!.name}`);
query.set("stargazer", STARGAZER);

configure({
  GITHUB_API_URL: github.url,
  NPM_REGISTRY_URL: npm.url,
  GITHUB_TOKEN: token,
  SHIPBELL_DEMO_URL: `${controlUrl}/?${query}`,
});
await start([["Demo", "The projects are made up, and no mail leaves this machine."]], fillOnce);
