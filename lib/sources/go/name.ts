import { nameReader } from "../common/names";

export const parseName = nameReader({
  id: "go",
  purl: "golang",
  links: [/^(?:pkg\.go\.dev|godoc\.org)\/([^?#]+)/i, /^go\s+(?:get|install)\s+(?:-u\s+)?(\S+)$/],
  // The first element is a domain. On pkg.go.dev a package's folder follows the version.
  name: /^(?:https?:\/\/)?([a-z\d-]+(?:\.[a-z\d-]+)+(?:\/[\w~-][\w.~-]*)*)(?:\/|\/\.\.\.)?(?:@.*)?$/,
});

/** The proxy's paths must survive a file system that ignores case. */
export const escaped = (text: string) => text.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);

const ON_FORGE = /^(?:github\.com|codeberg\.org|golang\.org\/x)\//;
const MOST_PARENTS = 8;
const MAJOR = /^v(?!1$)[1-9]\d*$/;

/** The modules that could hold a package of this path, the nearest first. A `/v2` that is missing is not its v1. */
export function parentsOf(path: string) {
  const parts = path.split("/");
  const major = parts.findLastIndex((part) => MAJOR.test(part));
  const least = Math.max(ON_FORGE.test(path) ? 3 : 1, major + 1);
  const parents = parts.map((_, count) => parts.slice(0, count).join("/")).slice(least);
  return parents.slice(0, MOST_PARENTS).reverse();
}

/** Where the path itself says. A last `/v2` is a major version, which is in no tag. */
export function repositoryOf(path: string) {
  const mirrored = path.replace(/^golang\.org\/x\//, "github.com/golang/");
  const parts = mirrored.split("/");
  if (!ON_FORGE.test(path) || parts.length < 3) return undefined;
  const directory = parts
    .slice(3)
    .join("/")
    .replace(/(?:^|\/)v\d+$/, "");
  return { url: `https://${parts.slice(0, 3).join("/")}`, directory };
}
