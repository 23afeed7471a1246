import type { Row } from "../manifest";
import type { Wanted } from "./npm";
import { isPublicRegistry } from "./registries";
import { WHY } from "./rows";

interface Locked {
  package: Wanted;
  direct: boolean;
  /** Where it is downloaded from, or "" where the lockfile does not say. */
  url: string;
}

/** GitHub's and GitLab's registries hold only what was published to them. */
const NO_MIRROR = /\/\/npm\.pkg\.github\.com\/|\/api\/v4\/[\w/%.-]{0,200}packages\/npm\//;

const hostOf = (url: string) => /^https?:\/\/([^/]+)/.exec(url)?.[1];

/** Only a scope can have a registry of its own, so a host that serves a package without one is npm or its mirror. */
export function lockedRows(entries: Locked[]) {
  const unscoped = entries.filter((entry) => "range" in entry.package && !entry.package.name.startsWith("@"));
  const mirrors = new Set(unscoped.flatMap(({ url }) => hostOf(url) ?? []));

  function isPrivate(url: string) {
    const host = hostOf(url);
    return (
      !!host && (NO_MIRROR.test(url) || (mirrors.size > 0 && !mirrors.has(host) && !isPublicRegistry(host)))
    );
  }

  return entries.map(({ package: wanted, direct, url }): Row => {
    if ("reason" in wanted) return wanted;
    const { name, range: version } = wanted;
    if (isPrivate(url)) return { name, reason: WHY.registry };
    if (!/^\d+\.\d+\.\d/.test(version)) return { name, reason: "The lockfile gives no version for it." };
    return { source: "npm", name, version, direct };
  });
}
