import type { startOsv } from "@/e2e/stand-ins/osv";
import type { Actor } from "@/lib/accounts/actor";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, MINUTE } from "@/lib/platform/clock";
import { checkAdvisoriesNow } from "@/lib/stacks/advisories/check-now";
import { dismissFinding } from "@/lib/stacks/findings/dismiss-finding";
import { listFindings } from "@/lib/stacks/findings/list-findings";
import { createFromFiles } from "@/lib/stacks/sync/sync-files";
import { ADVISORIES, DIRECT, IMAGES, INDIRECT, PYTHON } from "./stack-samples";

const root = {
  dependencies: {
    ...Object.fromEntries(DIRECT.map(([name, version]) => [name, `^${version}`])),
    "receipt-printer": "github:storefront/receipt-printer",
  },
};
const installed = [...DIRECT, ...INDIRECT].map(([name, version]) => [`node_modules/${name}`, { version }]);
const services = IMAGES.map(([name, tag], index) => [`service-${index}`, { image: `${name}:${tag}` }]);

const FILES = {
  "package.json": JSON.stringify(root),
  "package-lock.json": JSON.stringify({
    lockfileVersion: 3,
    packages: { "": root, ...Object.fromEntries(installed) },
  }),
  "worker/requirements.txt": PYTHON.map(([name, version]) => `${name}==${version}\n`).join(""),
  "compose.yaml": JSON.stringify({ services: Object.fromEntries(services) }),
};

/** Imports the stack. Returns what happens to it later: a critical advisory comes, and a lesser one is dismissed. */
export async function addStack(actor: Actor, workspaceId: number, osv: Awaited<ReturnType<typeof startOsv>>) {
  const { stackId } = await createFromFiles(actor, workspaceId, {}, async () => ({
    files: Object.entries(FILES).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    settings: { name: "Storefront", privateScopes: ["@storefront/*"] },
  }));

  async function checkWith(advisories: typeof ADVISORIES) {
    advisories.forEach(osv.publish);
    await checkAdvisoriesNow(actor, workspaceId, stackId);
    await runJobs(fromNow(MINUTE), "advisories");
    await sendDue(fromNow(MINUTE));
  }

  await runJobs(fromNow(MINUTE), "stackLookUp");
  await checkWith(ADVISORIES.slice(0, -1));

  return async () => {
    await checkWith(ADVISORIES.slice(-1));
    const { items } = await listFindings(actor, workspaceId, stackId, { package: "npm:bosun-args" });
    const reason = "Only our build script parses arguments.";
    await dismissFinding(actor, { workspaceId, stackId, findingId: items[0]!.id }, { reason });
  };
}
