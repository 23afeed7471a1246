import { cpus } from "node:os";
import { api } from "./api";
import { bots } from "./bots";
import { channels } from "./channels";
import { dashboard } from "./dashboard";
import { digests } from "./digests";
import { enrichment } from "./enrichment";
import { faults } from "./faults";
import { feeds } from "./feeds";
import { freshness, tenThousand } from "./freshness";
import { interfaces } from "./interfaces";
import { mail } from "./mail";
import { npm } from "./npm";
import { post, postBySmtp } from "./post";
import { missedTargets } from "./report";
import { scale, scan } from "./scan";
import { sources } from "./sources";
import { stacks } from "./stacks";
import { stars } from "./stars";
import { subscribers } from "./subscribers";

const suites: Record<string, () => Promise<void>> = {
  scan,
  freshness,
  "ten-thousand": tenThousand,
  scale,
  stars,
  npm,
  sources,
  stacks,
  mail,
  digests,
  post,
  "post-smtp": postBySmtp,
  subscribers,
  enrichment,
  bots,
  channels,
  api,
  dashboard,
  feeds,
  interfaces,
  faults,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
const unknown = names.find((name) => !suites[name]);
if (unknown)
  throw new Error(`There is no suite "${unknown}". Choose from: ${Object.keys(suites).join(", ")}.`);

console.log(`Node.js ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) await suites[name]!();
console.log(`\n${missedTargets()} targets missed.`);
process.exit(0);
