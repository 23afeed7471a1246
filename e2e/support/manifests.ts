import fc from "fast-check";
import { isAppError } from "@/lib/errors";
import { readManifests } from "@/lib/manifests";
import { file } from "./lockfile-samples";

/** A direct row ends in `!`, and a skipped one gives the last word of its reason. */
export function rows(...files) {
  const { dependencies, skipped } = readManifests(files);
  return [
    ...dependencies.map(({ name, version, direct }) => `${name}@${version}${direct ? "!" : ""}`),
    ...skipped.map(({ name, reason }) => `${name}:${/(\w+)\.$/.exec(reason)[1]}`),
  ].sort();
}
export const listed = (text) => text.trim().split(/\s+/).sort();

export function refusal(...files) {
  try {
    readManifests(files);
  } catch (error) {
    return error;
  }
}

/** The property that a damaged sample, sent with the other files, gives a result or a stated error. */
export function survivesDamage(samples, ...others) {
  const junk = fc.constantFrom(
    ...' |\n|"|:|@|/|(|[|{|,|*a|&a |\\u0000|null|[]|{}|7|__proto__|npm:|$|#|%|\\\\|='.split("|"),
  );
  // Whole values are replaced too, since most cuts only break the syntax.
  const piece = /"[^"\n]*"|\{[^{}]*\}|\[[^[\]]*\]|[\w.^-]+|[^]/g;
  const edits = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 3 });
  return fc.property(fc.constantFrom(...samples), edits, (sample, edits) => {
    const pieces = sample.bytes.toString().match(piece);
    for (const [at, text] of edits) pieces[at % pieces.length] = text;
    const error = refusal(file(sample.path, pieces.join("")), ...others);
    if (error && !isAppError(error)) throw error;
  });
}
