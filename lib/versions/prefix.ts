import { CHANNELS, FILLERS, NAME_DRESSING, normalize, UNSTABLE } from "./words";

export interface Prefix {
  stream: string;
  /** The word that makes the tag a prerelease, as in `rc-8_22_0-1`. */
  channel?: string;
  /** Whether it announces a build number, as in `b1234`. */
  counter: boolean;
}

const MARKER = /(?<![a-z\d])(?:v\.?|[bmnrs])$/i;
const RELEASE_FOLDER = /^(?:releases?|rel|tags?)\//i;

const partsOf = (name: string) =>
  normalize(name)
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
const isTelling = (part: string) => !FILLERS.has(part) && !CHANNELS.has(part);

/** The ways in which a project writes its own name in a tag, without case or punctuation. */
function spellingsOf(projectName: string): Set<string> {
  const [repo = [], owner = []] = projectName.split("/").map(partsOf).reverse();
  const dressed = (part: string) => NAME_DRESSING.has(part);
  // The second keeps a leading "php" in `php-src`; the third drops it from `php-redis`.
  const names = [
    repo,
    repo.filter((part, i) => i === 0 || !dressed(part)),
    repo.filter((part) => !dressed(part)),
  ];
  return new Set(
    [...names, repo.filter(isTelling)].flatMap((parts) => {
      const name = parts.join("") || owner.join("");
      return [name, owner.join("") + name, `${name}org`, name.replace(/^lib|js$|\d{1,2}u?$/g, "")];
    }),
  );
}

/** Reads what stands before a version's first digit. */
export function readPrefix(projectName: string, text: string): Prefix {
  const marker = MARKER.exec(text)?.[0] ?? "";
  const joined = text.slice(0, text.length - marker.length);
  const name = joined.replace(/[-_./@ ]+$/, "").replace(RELEASE_FOLDER, "");
  const parts = partsOf(name);
  const counter = /^[^v]/i.test(marker);
  if (parts.length === 0) return { stream: "", counter };
  if (name.toLowerCase() === "build") return { stream: "", counter: true };

  const spellings = spellingsOf(projectName);
  if (spellings.has(parts.join(""))) return { stream: "", counter };
  // A package may be called anything: `preview@1.0.0`, `experimental/v0.3.0`.
  const isModule = /\/v$/.test(text) && parts.some((part) => !FILLERS.has(part) && !UNSTABLE.has(part));
  if (joined.endsWith("@") || isModule) return { stream: name, counter };

  const telling = parts.filter(isTelling).join("");
  if (telling === "" || spellings.has(telling)) {
    const ownParts = partsOf(projectName);
    return {
      stream: "",
      counter,
      channel: parts.find((part) => CHANNELS.has(part) && !ownParts.includes(part)),
    };
  }
  const last = parts.at(-1)!;
  const channel = UNSTABLE.has(last) ? last : undefined;
  return { stream: name, counter, channel };
}
