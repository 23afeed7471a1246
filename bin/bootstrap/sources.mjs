import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inPackage } from "../paths.mjs";

const NOT_SOURCE =
  /\.(test|spec)\.tsx?$|\.md$|\/(fixtures|__snapshots__|generated)\/|^bin\/demo\/|\/\.[^/]*$/;

/**
 * @param {string} name
 * @returns {string[]}
 */
function filesAt(name) {
  const entry = statSync(inPackage(name), { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry && !NOT_SOURCE.test(name) ? [name] : [];
  return readdirSync(inPackage(name))
    .sort()
    .flatMap((child) => filesAt(`${name}/${child}`));
}

/**
 * Remembers, in a folder of output, which sources it was made from.
 * @param {string} output
 * @param {string[]} sources Files and folders. Those that do not exist are passed over.
 */
export function stamp(output, sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesAt))
    hash.update(`\0${file}\0`).update(readFileSync(inPackage(file)));
  const digest = hash.digest("hex");
  const file = path.join(inPackage(output), ".sources");
  return {
    isCurrent: () => existsSync(file) && readFileSync(file, "utf8") === digest,
    /** @param {() => Promise<void>} make If it is cut short, the output counts as made from nothing. */
    async remake(make) {
      rmSync(file, { force: true });
      await make();
      writeFileSync(file, digest);
    },
  };
}
