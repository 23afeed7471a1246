// Every way in is found in the code, so that a new one cannot go unmeasured.
import { readdirSync, readFileSync } from "node:fs";
import { inPackage } from "@/bin/paths.mjs";
import { VERBS } from "@/lib/chat/commands/parse";

const LEFT_OUT: Record<string, string> = {
  "GET /mailbox/[key]": "It exists only while no mail provider is set, and this site has one.",
  "gRPC Watch": "It is a stream that stays open, and tells what Check does.",
  "gRPC ServerReflectionInfo": "It is a stream that describes the protos, and reads no data.",
  "Discord: help": "Discord has no such command, as it shows each one's description itself.",
};

const filesIn = (folder: string, name: RegExp) =>
  readdirSync(inPackage(folder), { recursive: true, encoding: "utf8" })
    .map((file) => `/${file}`)
    .filter((file) => name.test(file));
const namesIn = (file: string, name: RegExp) => readFileSync(inPackage(file), "utf8").match(name) ?? [];

/** Such as "GET /login/[token]". A token page's form is posted to the page, and rewritten to /submit. */
const routes = () =>
  filesIn("app", /\/(route|page)\.tsx?$/).flatMap((file) => {
    const path = file.replace(/\/\(\w+\)|(\/submit)?\/\w+\.tsx?$/g, "") || "/";
    const methods = file.includes("/page.")
      ? ["GET"]
      : namesIn(`app${file}`, /\b(GET|HEAD|POST|PUT|PATCH|DELETE)\b/g);
    return methods.map((method) => `${method} ${path}`);
  });

const named = () => [
  ...filesIn("proto", /\.proto$/)
    .flatMap((file) => namesIn(`proto${file}`, /(?<=^ *rpc )\w+/gm))
    .map((method) => `gRPC ${method}`),
  ...Object.keys(VERBS).flatMap((verb) => [`Slack: ${verb}`, `Discord: ${verb}`]),
  ...namesIn("bin/shipbell.ts", /[\w-]+(?="?: \{\s+summary: ")/g).map((command) => `shipbell ${command}`),
];

/** As in Next.js, a fixed segment goes before a [name], and that before a [...rest]. */
function routeOf(request: string, all: string[]) {
  const looseness = (route: string) => route.replace("[...", "~~").replaceAll("[", "~");
  const pattern = (route: string) => route.replace(/\[\.\.\.\w+\]/, ".+").replace(/\[\w+\]/g, "[^/]+");
  return all
    .filter((route) => new RegExp(`^${pattern(route)}$`).test(request.split("?")[0]!))
    .sort((a, b) => (looseness(a) < looseness(b) ? -1 : 1))[0];
}

/** A route counts by the requests that were measured. The rest count by a feature's name, up to any comma. */
export function requireCoverage(features: string[], requests: string[]) {
  const all = routes();
  const measured = new Set([
    ...requests.map((request) => routeOf(request, all)),
    ...features.map((name) => name.split(",")[0]!).filter((name) => !all.includes(name)),
  ]);
  const waysIn = new Set([...all, ...named()]);
  const unmeasured = [...waysIn].filter((way) => !measured.has(way));
  const problems = [
    ...unmeasured
      .filter((way) => !LEFT_OUT[way])
      .map((way) => `Measure ${way}, or give a reason in LEFT_OUT.`),
    ...Object.keys(LEFT_OUT)
      .filter((way) => !unmeasured.includes(way))
      .map((way) => `Take ${way} out of LEFT_OUT.`),
  ];
  if (problems.length > 0) throw new Error(problems.join("\n"));
  return { measured: waysIn.size - unmeasured.length, leftOut: LEFT_OUT };
}
