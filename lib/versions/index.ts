import semver from "semver";

export type Bump = "major" | "minor" | "patch";
export interface Entry {
  tag: string;
  /** Upstream's prerelease flag. */
  flagged: boolean;
  /** When it was published or first seen; null when it existed before we looked. */
  at: Date | null;
  withdrawn: boolean;
}
export interface Labels {
  stream: string;
  prerelease: boolean;
  rolling: boolean;
  backport: boolean;
  bump: Bump | null;
}

function read(projectName: string, tag: string) {
  const prefix = /^(.*)[@/]v?\d/.exec(tag)?.[1] ?? "";
  const version = semver.coerce(tag.slice(prefix.length), { includePrerelease: true });
  return { stream: prefix === projectName.split("/").at(-1) ? "" : prefix, version };
}

export function compareTags(projectName: string, a: string, b: string): number {
  const [x, y] = [read(projectName, a), read(projectName, b)];
  return (
    x.stream.localeCompare(y.stream) ||
    semver.compare(x.version ?? "0.0.0-0", y.version ?? "0.0.0-0") ||
    a.localeCompare(b)
  );
}

export function labelHistory(
  projectName: string,
  entries: Entry[],
): { labels: Map<string, Labels>; latest: string | null } {
  const labels = new Map<string, Labels>();
  const stable: (Entry & { stream: string; version: semver.SemVer })[] = [];
  const time = (entry: Entry) => entry.at?.getTime() ?? -Infinity;
  for (const entry of entries.toSorted((a, b) => compareTags(projectName, a.tag, b.tag))) {
    const { stream, version } = read(projectName, entry.tag);
    const prerelease = entry.flagged || Boolean(version?.prerelease.length);
    const before = stable.findLast((other) => other.stream === stream)?.version;
    const bump = (["major", "minor", "patch"] as const).find(
      (p) => before && version && before[p] !== version[p],
    );
    const rolling = /^(nightly|latest)$/.test(entry.tag);
    labels.set(entry.tag, { stream, prerelease, rolling, backport: false, bump: bump ?? null });
    if (version && !prerelease && !entry.withdrawn) stable.push({ ...entry, stream, version });
  }
  const earliest = new Map<string, number>();
  for (const entry of stable.toReversed()) {
    const higher = earliest.get(entry.stream) ?? Infinity;
    labels.get(entry.tag)!.backport = higher < time(entry);
    earliest.set(entry.stream, Math.min(higher, time(entry)));
  }
  return { labels, latest: (stable.findLast((entry) => !entry.stream) ?? stable.at(-1))?.tag ?? null };
}

export function isValidRange(range: string): boolean {
  return range.trim() !== "" && semver.validRange(range) !== null;
}

export function inRange(projectName: string, tag: string, range: string): boolean {
  const { version } = read(projectName, tag);
  return version !== null && semver.satisfies(`${version.major}.${version.minor}.${version.patch}`, range);
}
