import type { Reading, Version } from "./tag";

/** The time of a tag that existed before we looked: earlier than any other. */
export const UNDATED = -Infinity;

/** A tag that is a version, with what upstream says about it. */
export interface Release extends Reading {
  version: Version;
  flagged: boolean;
  withdrawn: boolean;
  time: number;
}

/** Whether people are meant to run it. */
export function isUsable(tag: Pick<Release, "prerelease" | "rolling" | "withdrawn">): boolean {
  return !tag.prerelease && !tag.rolling && !tag.withdrawn;
}

/** The suffix without its counters, so that `-k3s1` and `-k3s2` have the same flavour. */
export function flavourOf({ suffix }: Version): string {
  return suffix.filter((token) => typeof token === "string").join();
}

export function earliest(releases: Release[]): number {
  return releases.reduce((time, release) => Math.min(time, release.time), Infinity);
}
