import { nameReader } from "../common/names";

export const parseName = nameReader({
  id: "crates",
  purl: "cargo",
  links: [/^(?:crates\.io\/crates|lib\.rs\/crates|docs\.rs(?:\/crate)?)\/([^/?#]+)/i],
  name: /^([a-z][\w-]{0,63})(?:@.*)?$/i,
});

export const keyOf = (name: string) => name.toLowerCase().replaceAll("_", "-");

const MOST_MIXED = 3;

function mixtures([first = "", ...rest]: string[]): string[] {
  if (rest.length === 0) return [first];
  return mixtures(rest).flatMap((end) => [`${first}-${end}`, `${first}_${end}`]);
}

/** crates.io takes `-` and `_` for the same, but its index has a crate under its own spelling only. */
export function otherSpellings(name: string) {
  const words = name.split(/[-_]/);
  const mixed = words.length <= MOST_MIXED + 1 ? mixtures(words) : [];
  return [...new Set([words.join("-"), words.join("_"), ...mixed])].filter((each) => each !== name);
}

export function indexPath(spelt: string) {
  const name = spelt.toLowerCase();
  if (name.length <= 2) return `${name.length}/${name}`;
  return name.length === 3 ? `3/${name[0]}/${name}` : `${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`;
}
