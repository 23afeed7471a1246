// The top of a brief: every breaking change and security fix on the way, each said once.
import { db } from "@/lib/platform/db";
import { MOST_LINES } from "./limits";
import type { Line } from "./store-notes";
import type { Version } from "./way";

/** A backport has another pull request and commit, and often says that it is one. */
const BACKPORT_MARKS =
  /[[(](?:back-?port|cherry-?pick|v?\d+\.[\dx])[^\])]*[\])]|^back-?port(?: of)?:?|#\d+|\b(?=[a-f]*\d)[\da-f]{7,40}\b/g;

const gistOf = ({ kind, text }: Line) =>
  `${kind} ${text
    .toLowerCase()
    .replace(BACKPORT_MARKS, "")
    .replace(/[^\p{L}\d]/gu, "")}`;

/** A line belongs to the main line's stable release that says it, and else to a backport or a prerelease. */
const standingOf = ({ prerelease, backport }: Version) => (prerelease ? 2 : backport ? 1 : 0);

/** `versions` and the lines have the newest first. `stopsAt` is the newest version whose lines did not fit. */
export async function loadLines(versions: Version[]) {
  const telling = versions.filter(({ lines }) => lines > 0);
  let count = 0;
  const read = telling.filter(({ lines }) => (count += lines) - lines < MOST_LINES);
  const rows = await db().release.findMany({
    where: { id: { in: read.map(({ id }) => id) } },
    select: { id: true, highlights: true },
  });
  const stored = new Map(
    rows.map(({ id, highlights }) => [id, (highlights as unknown as { lines: Line[] }).lines]),
  );
  const all = read.flatMap((version) => (stored.get(version.id) ?? []).map((line) => ({ line, version })));

  const firsts = new Map<string, (typeof all)[number]>();
  for (const said of all) {
    const gist = gistOf(said.line);
    const other = firsts.get(gist);
    // Of two in the same standing, the older is where an upgrade meets it.
    if (!other || standingOf(said.version) <= standingOf(other.version)) firsts.set(gist, said);
  }
  const kept = new Set(firsts.values());
  const of = (kind: Line["kind"]) =>
    all
      .filter((said) => kept.has(said) && said.line.kind === kind)
      .map(({ line, version }) => ({
        text: line.text,
        version: version.tag,
        url: version.notesUrl ?? version.url,
      }));
  return { breaking: of("breaking"), security: of("security"), stopsAt: telling[read.length]?.tag ?? null };
}
