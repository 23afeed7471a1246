import { semver } from "@/lib/versions";
import { directivesOf, type Directive } from "../common/go-directives";
import type { Details } from "../common/registry/registry";
import { upstreamText } from "../common/upstream-text";

const INTERVAL_OR_VERSION = /\[([^,[\]]+),([^,[\]]+)\]|(v[\w.+-]+)/g;
/** Each is compared with every version, and anyone can publish a go.mod. */
const MOST_RETRACTIONS = 200;
const PASSED_OVER = "It predates the module's go.mod, so the go command passes it over.";

export const isIncompatible = (version: string) => version.endsWith("+incompatible");

function retractedIn(directives: Directive[]) {
  const retractions = directives.flatMap(({ verb, text }) => (verb === "retract" ? text : [])).join("\n");
  return [...retractions.matchAll(INTERVAL_OR_VERSION)]
    .slice(0, MOST_RETRACTIONS)
    .map(([, low, high, only]) => ({
      low: (only ?? low!).trim(),
      high: (only ?? high!).trim(),
    }));
}

/** A paragraph of the `module` line's comments that starts with "Deprecated:". */
function deprecationIn({ above, comment }: Directive) {
  const paragraphs = [...above, comment]
    .map((line) => line.trim())
    .join("\n")
    .split("\n\n");
  const found = paragraphs.map((each) => each.trim()).find((each) => each.startsWith("Deprecated:"));
  const message = found?.slice("Deprecated:".length).replaceAll("\n", " ").trim();
  return found && upstreamText(500).parse(message || "Deprecated.");
}

/** What the go.mod of a module's latest version says of all its versions. */
export function readGoMod(file: string, versions: string[]): Details {
  const { directives } = directivesOf(file);
  const own = directives.find(({ verb }) => verb === "module");
  if (!own) throw new Error("It is no go.mod.");
  const retracted = retractedIn(directives);
  // For a version that has none, the proxy makes up a go.mod of one line.
  const isReal = directives.length > 1;
  const isRetracted = (version: string) =>
    retracted.some(
      ({ low, high }) => semver.compare(low, version) <= 0 && semver.compare(version, high) <= 0,
    );

  const marks: Details["marks"] = {};
  for (const version of versions) {
    if (isRetracted(version)) marks[version] = { withdrawn: true };
    else if (isReal && isIncompatible(version)) marks[version] = { deprecated: PASSED_OVER };
  }
  return { marks, deprecated: deprecationIn(own) };
}
