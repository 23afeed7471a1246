import { readPrefix } from "./prefix";
import { spellingKey, VARIANT } from "./spelling";

interface Package {
  name: string;
  /** Its folder in the repository. */
  directory: string | null;
}

const NAME_AND_VERSION = /^(?:(.*?)[@/_-])??(?:v\.?)?(\d+\.\d.*)$/i;

const plainName = (name: string) => name.toLowerCase().replaceAll("_", "-");

/** What a repository may call a package in its tags, the surest first. */
function namesOf({ name, directory }: Package) {
  const plain = name.replace(/^@/, "");
  const names = [name, plain, plain.replace("/", "-"), directory, name.split(/[/:]/).at(-1)];
  return [...names, directory?.split("/").at(-1)].flatMap((each) => (each ? plainName(each) : []));
}

/** The tags of a version: as it is spelt, else in another spelling, else without its variant. */
function withNumber<Tag extends { number: string }>(tags: Tag[], version: string) {
  const exact = tags.filter(({ number }) => number === version);
  const major = parseInt(version.replace(/^v/, ""));
  const near = tags.filter(({ number }) => number !== version && parseInt(number) === major);
  const keys = new Set([version, version.replace(VARIANT, "")].map(spellingKey));
  // `v1.2.0` before `v1.2`, which may be a tag that moves.
  near.sort((a, b) => b.number.length - a.number.length);
  return [...exact, ...[...keys].flatMap((key) => near.filter(({ number }) => spellingKey(number) === key))];
}

const readTags = (tags: string[]) =>
  tags.flatMap((tag) => {
    const [, name = "", number] = NAME_AND_VERSION.exec(tag) ?? [];
    return number ? { tag, number, name: plainName(name) } : [];
  });

function isMain(repositoryName: string, name: string) {
  const { stream, channel } = readPrefix(repositoryName, name && `${name}-`);
  return stream === "" && !channel;
}

/** Where a package has a stream of its own, the main stream's numbers are another package's. */
export function hasOwnStream(repositoryName: string, pkg: Package, tags: string[]) {
  const tagged = new Set(readTags(tags).map(({ name }) => name));
  return namesOf(pkg).some((name) => tagged.has(name) && !isMain(repositoryName, name));
}

/** The tag of a package's version among the real tags of its repository, which is named "owner/name". */
export function findTag(
  repositoryName: string,
  pkg: Package,
  version: string,
  tags: string[],
): string | null {
  const numbered = withNumber(readTags(tags), version);
  const [own] = namesOf(pkg).flatMap((name) => numbered.filter((each) => each.name === name));
  if (own) return own.tag;

  if (hasOwnStream(repositoryName, pkg, tags)) return null;
  const inMain = numbered.filter(({ name }) => isMain(repositoryName, name));
  const best = inMain[0]?.number;
  const main = inMain.filter(({ number }) => number === best).map(({ tag }) => tag);
  return main.find((tag) => tag === `v${best}`) ?? main.sort()[0] ?? null;
}
