// What a host of repositories can say of a version that a registry published.
import type { Meter, ReleaseNotes, Setback } from "./source";

export interface EvidenceQuery {
  /** The repository's key. */
  repository: string;
  package: { name: string; directory: string | null };
  version: string;
  previous: string | null;
}

/** The version's tag exists. */
export interface Tagged {
  kind: "tagged";
  /** The repository's, as it is called now. */
  name: string;
  url: string;
  tag: string;
  previousTag: string | null;
  /** Published, and never a draft. */
  release: ReleaseNotes | null;
  /** Without any, no notes are to be expected. */
  hasReleases: boolean;
}

/** The version has no tag yet, from a host that follows renames. */
export interface Untagged {
  kind: "untagged";
  name: string;
}

export interface Changes {
  kind: "changes";
  /** The first line of each message. */
  commits: string[];
  files: string[];
}

export interface RepositoryQuery {
  /** The repository's key. */
  repository: string;
  /** What a reply has just shown to be public, which saves asking again. */
  shown?: { name: string; url: string };
}

export interface ReleasePage {
  kind: "releases";
  name: string;
  url: string;
  /** Published ones, the last made first. */
  releases: (ReleaseNotes & { tag: string; publishedAt: Date | null })[];
  hasNext: boolean;
}

export interface Changelog {
  kind: "changelog";
  text: string;
  url: string;
  repositoryUrl: string;
  /** What it was read at. */
  ref: string;
}

export interface Evidence {
  /** Null or untagged while the version has no tag. A private repository answers as gone. */
  find(query: EvidenceQuery, meter: Meter): Promise<Tagged | Untagged | Setback | null>;
  /** For a repository that `find` has just shown to be public. */
  readChanges(range: { name: string; base: string; head: string }, meter: Meter): Promise<Changes | Setback>;
  /** As many at once as the host gives. Pages count from 1. */
  readReleases(query: RepositoryQuery & { page: number }, meter: Meter): Promise<ReleasePage | Setback>;
  /** From the first of these folders that has one, where "" is the top. */
  readChangelog?(
    query: RepositoryQuery & { folders: string[] },
    meter: Meter,
  ): Promise<Changelog | Setback | null>;
  compareUrl(repositoryUrl: string, base: string, head: string): string;
}
