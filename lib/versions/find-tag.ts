import { readPrefix } from "./prefix";

interface Package {
  name: string;
  /** Its folder in the repository. */
  directory: string | null;
}

const NAME_AND_VERSION = /^(?:(.*?)[@/_-])??(?:v\.?)?(\d+\.\d.*)$/i;

/** What a repository may call a package in its tags, the surest first. */
function namesOf({ name, directory }: Package) {
  const plain = name.replace(/^@/, "");
  const names = [name, plain, plain.replace("/", "-"), directory, name.split("/").at(-1)];
  return [...names, directory?.split("/").at(-1)].flatMap((each) => each?.toLowerCase() ?? []);
}

/** The tag of a package's version among the real tags of its repository, which is named "owner/name". */
export function findTag(
  repositoryName: string,
  pkg: Package,
  version: string,
  tags: string[],
): string | null {
  const names = namesOf(pkg);
  const read = tags.flatMap((tag) => {
    const [, name = "", number] = NAME_AND_VERSION.exec(tag) ?? [];
    return number ? { tag, number, name: name.toLowerCase() } : [];
  });
  const numbered = read.filter(({ number }) => number === version);
  const [own] = names.flatMap((name) => numbered.filter((each) => each.name === name));
  if (own) return own.tag;

  function isMain(name: string) {
    const { stream, channel } = readPrefix(repositoryName, name && `${name}-`);
    return stream === "" && !channel;
  }
  // Where it has a stream of its own, the main stream's numbers are another package's.
  if (names.some((name) => read.some((each) => each.name === name) && !isMain(name))) return null;
  const main = numbered.filter(({ name }) => isMain(name)).map(({ tag }) => tag);
  return main.find((tag) => tag === `v${version}`) ?? main.sort()[0] ?? null;
}
