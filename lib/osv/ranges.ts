// What records say of one package's versions, in its ecosystem's order.
import { sourceOf, versioningOf } from "@/lib/sources";
import { semver } from "@/lib/versions";
import { spellingKey } from "@/lib/versions/spelling";
import { isJudgedHere } from "./ecosystems";
import type { OsvRecord, RangeEvent } from "./record";

type Package = { source: string; key: string; name: string };
type Span = { from: string; end?: RangeEvent };

/** Stands for what is before every version. */
const START = "0";
/** At one version, a span ends before the next begins, and begins before its last version. */
const AT_ONE_VERSION = ["fixed", "introduced", "last_affected"];

/** Records write `2` and `2.1` too where versions have three numbers. */
const whole = (version: string) =>
  version
    .replace(/^v?(\d+)(\.\d+)?(?=$|[-+])/, (_, major, minor = ".0") => `${major}${minor}.0`)
    .replace(/^v/, "");

function orderOf(of: Package) {
  const versioning = isJudgedHere(of.source) ? semver : versioningOf(of);
  const spelled = versioning === semver ? whole : (version: string) => version;
  return (a: string, b: string) => {
    if (a === START || b === START) return Number(b === START) - Number(a === START);
    return spellingKey(a) === spellingKey(b) ? 0 : versioning.compare(spelled(a), spelled(b));
  };
}

export function rangesOf(of: Package, records: OsvRecord[]) {
  const compare = orderOf(of);
  const { keyOf } = sourceOf(of);
  const affected = records
    .flatMap((record) => record.affected)
    .filter(({ source, name }) => source === of.source && keyOf(name) === of.key);

  const spans: Span[] = [];
  for (const events of affected.flatMap(({ ranges }) => ranges)) {
    const inOrder = events.toSorted(
      (a, b) =>
        compare(a.version, b.version) || AT_ONE_VERSION.indexOf(a.kind) - AT_ONE_VERSION.indexOf(b.kind),
    );
    let open: Span | undefined;
    for (const event of inOrder) {
      if (event.kind === "introduced" && !open) spans.push((open = { from: event.version }));
      else if (event.kind !== "introduced" && open) [open.end, open] = [event, undefined];
    }
  }

  const holding = (version: string) =>
    spans.filter(({ from, end }) => {
      const past = end ? compare(version, end.version) : -1;
      return compare(from, version) <= 0 && (end?.kind === "fixed" ? past < 0 : past <= 0);
    });
  const fixesOf = (version: string) =>
    holding(version).flatMap(({ end }) => (end?.kind === "fixed" ? end.version : []));

  return {
    affects: (version: string) =>
      holding(version).length > 0 ||
      affected.some(({ versions }) => versions.some((listed) => compare(listed, version) === 0)),

    /** The first version after all of these that is free of the flaw, spelled as they are. */
    fixedIn(versions: string[]) {
      const highest = versions.toSorted(compare).at(-1)!;
      let fixed = highest;
      for (let fixes; (fixes = fixesOf(fixed)).length;) fixed = fixes.sort(compare).at(-1)!;
      // A record that knows of no end says nothing against another's fix.
      const endless = holding(highest).filter(({ end }) => !end);
      if (fixed === highest || holding(fixed).some((span) => !endless.includes(span))) return null;
      return highest.startsWith("v") ? fixed.replace(/^(?=\d)/, "v") : fixed;
    },
  };
}
