import { z } from "zod";

export const namePattern = z
  .string()
  .trim()
  .regex(/^[^\s\p{Cc}\p{Cs}]{1,200}$/u, "Use a name or a pattern such as @acme/* or acme-*.");

type Named = { source: string; name: string };

// PyPI and crates.io take these for one another, and a private name must not slip out by its spelling.
const folded = (text: string) => text.toLowerCase().replace(/[-_.]+/g, "-");

function fitsGlob([first, ...rest]: string[], text: string) {
  if (!text.startsWith(first!)) return false;
  let from = first!.length;
  for (const piece of rest.slice(0, -1)) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.slice(from).endsWith(rest.at(-1)!);
}

/** `*` stands for anything. Without one, a pattern takes the name and all under it, as `@acme` takes `@acme/ui`. */
function testOf(pattern: string) {
  const pieces = folded(pattern).split("*");
  if (pieces.length > 1) return (text: string) => fitsGlob(pieces, text);
  const stem = pieces[0]!.replace(/[/:]$/, "");
  return (text: string) => text.startsWith(stem) && "/:".includes(text.charAt(stem.length));
}

/** Each way in which someone may write a name, or what it is under. */
function spellingsOf({ source, name }: Named) {
  if (source === "docker")
    return [name, `docker.io/${name}`].flatMap((each) => [
      each,
      each.replace(/(?<=^|^docker.io\/)library\//, ""),
    ]);
  // There a dot parts a group from what is under it.
  if (source === "maven" || source === "nuget")
    return [
      name,
      name.replace(":", "."),
      ...[...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index)),
    ];
  return [name];
}

/** Returns a function that gives the place of the first pattern that fits, or -1. One may start with a source, as `npm:`. */
export function firstFitting(patterns: string[]) {
  const tests = patterns.map((pattern) => ({ fits: testOf(pattern), mayNameSource: pattern.includes(":") }));
  return (named: Named) => {
    const texts = spellingsOf(named).map(folded);
    return tests.findIndex(({ fits, mayNameSource }) =>
      texts.some((text) => fits(text) || (mayNameSource && fits(`${named.source}:${text}`))),
    );
  };
}
