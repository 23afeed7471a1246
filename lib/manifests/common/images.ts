import { sourceOf } from "@/lib/sources";
import type { Row } from "../manifest";

/** Stands for what a variable holds, where the file does not say. No file has this character. */
const UNKNOWN = "\0";
const VARIABLE = /\$\{(\w+)(?:(:?)([-+?])([^{}]*))?\}|\$(\w+)/g;
const LONGEST = 1000;
const DEEPEST = 5;

/** Fills in `$A`, `${A:-default}` and their kin, as Compose and Dockerfiles write them. */
export function expand(written: string, values = new Map<string, string>()) {
  let text = written;
  for (let pass = 0; pass < DEEPEST && text.length <= LONGEST; pass++)
    text = text.replace(VARIABLE, (_, braced, colon, sign, word, bare) => {
      const value = values.get(braced ?? bare);
      const isSet = colon ? !!value : value !== undefined;
      if (sign === "+") return isSet ? word : "";
      return sign === "-" && !isSet ? word : (value ?? UNKNOWN);
    });
  // What is left is a pattern, or an expression of GitHub's.
  return text.length > LONGEST ? UNKNOWN : text.replace(/\$\{[^}]*\}*/g, UNKNOWN);
}

/** An image that is given by its digest alone has no version. */
export function imageRow(written: string, values?: Map<string, string>): Row {
  const [reference = "", digest] = expand(written, values)
    .trim()
    .split(/@(?=\0|sha\d+:)/);
  const [, path = "", tag] = /^([^]*?)(?::([^/:]*))?$/.exec(reference)!;
  if (path.includes(UNKNOWN)) return { name: written, reason: "Its name depends on a variable." };
  if (/^(?:localhost|127\.[\d.]+)[:/]/.test(path))
    return { name: written, reason: "It is in a registry on the machine that runs it." };
  const name = sourceOf({ source: "docker" }).parseName(`docker:${path}`);
  if (!name || (tag && !/^[\w.\0-]+$/.test(tag)))
    return { name: written, reason: "This is not an image's name." };
  const version = tag === "" || tag?.includes(UNKNOWN) ? null : (tag ?? (digest ? null : "latest"));
  return { source: "docker", name, version, direct: true };
}
