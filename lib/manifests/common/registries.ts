// Telling a private registry from a public one, and from a mirror.
const PUBLIC_HOST =
  /(?<!test\.)\b(?:(?:pypi|python|pytorch|piwheels|npmjs|taobao|maven|apache|rubygems|nuget)\.org|crates\.io|yarnpkg\.com)\b/i;

/** Whether an address is that of a public registry, or says that it is a mirror. */
export const isPublicRegistry = (url: string) => PUBLIC_HOST.test(url) || /mirror|\.tuna\./i.test(url);

/**
 * Given each package's registry, or "" for the usual one, tells which are public. A file with nothing from the
 * usual one was made through a mirror, which is then the registry that most of it comes from.
 */
export function publicAmong(registries: string[]) {
  const counts = new Map<string, number>();
  for (const url of registries) counts.set(url, (counts.get(url) ?? 0) + 1);
  const isPublic = (url: string) => url === "" || isPublicRegistry(url);
  if ([...counts.keys()].some((url) => url === "" || url.includes("//pypi.org/"))) return isPublic;
  const commonest = [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
  return (url: string) => url === commonest || isPublic(url);
}
