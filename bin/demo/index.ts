// `npm run demo`: the built product, on data of its own, with stand-ins for GitHub, the registries, OSV, Slack and Discord.
import { randomUUID } from "node:crypto";
import { startGitHub } from "@/e2e/stand-ins/github";
import { startHooks } from "@/e2e/stand-ins/hooks";
import { startHosts } from "@/e2e/stand-ins/hosts";
import { startNpm } from "@/e2e/stand-ins/npm";
import { startOsv } from "@/e2e/stand-ins/osv";
import { settingsOf, startRegistries } from "@/e2e/stand-ins/registries";
import { config, configure, settings } from "@/lib/platform/config";
import { checkSetup } from "../launcher/check-setup";
import { inDataDir } from "../launcher/data-dir";
import { start } from "../launcher/start";
import { startChatStory } from "./chat/story";
import { startControl } from "./control";
import { DEMO_EMAIL, fillOnce } from "./fill-once";
import { addPackages, PACKAGES } from "./packages";
import { addRegistrySamples } from "./registries";
import { addSamples, FAILING, STARGAZER } from "./samples";
import { openShipping, requireDemoData } from "./shipping";
import { addStackSamples, ADVISORIES } from "./stack-samples";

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
const registries = await startRegistries();
const [hosts, osv] = [await startHosts(), await startOsv()];
addRegistrySamples(registries);
for (const { publish } of [...history, ...addPackages(npm), ...addStackSamples(npm, registries, hosts)])
  publish();
ADVISORIES.forEach(osv.publish);
github.fail({ repository: FAILING }, { times: Infinity });
await inDataDir(requireDemoData);
// Before any shipping, so that its repository has the same id in each run.
const chat = await inDataDir((dataDir) => startChatStory(dataDir, github, npm, samples[0]!.fullName));
const ship = await inDataDir((dataDir) => openShipping(dataDir, samples[0]!));
const controlUrl = await startControl(ship, chat);
const query = new URLSearchParams(samples.map(({ fullName }) => ["sample", fullName]));
query.append("sample", `npm:${PACKAGES[0]!.name}`);
query.append("sample", "pypi:tide-tables");
query.set("stargazer", STARGAZER);

configure({
  ...chat.settings,
  ...hosts.settings,
  OSV_API_URL: osv.url,
  GITHUB_API_URL: github.url,
  NPM_REGISTRY_URL: npm.url,
  ...settingsOf(registries),
  TELEGRAM_API_URL: (await startHooks()).settings.TELEGRAM_API_URL,
  GITHUB_TOKEN: token,
  SHIPBELL_DEMO_URL: `${controlUrl}/?${query}`,
});
await start([["Demo", "The projects are made up, and no mail leaves this machine."]], fillOnce);
