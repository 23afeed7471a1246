import type { Rule, SourceOption } from "@/lib/rules/schema";
import type { Versioning } from "@/lib/versions";

import type { Evidence } from "./evidence";
import type { Files } from "./files";

/** What a source is told about a project that it is to check. */
export interface Watch {
  name: string;
  upstreamId: string | null;
  /** Whatever the source returned as `cursor` last time, or null. */
  cursor: unknown;
  /** Trust no validator, and look further back than usual. */
  thorough: boolean;
  wantsTags: boolean;
  wantsRebuilds: boolean;
  /** The tags whose rebuilds are wanted by name. */
  watchedTags: string[];
}

export interface ProjectFacts {
  upstreamId: string;
  name: string;
  /** What messages call it instead, where its name may hold a secret. */
  title?: string;
  url: string;
  description: string | null;
  stars: number | null;
  archived: boolean;
  /** Where a package says that its code is, as its publisher wrote it. */
  repository?: { url: string; directory?: string };
}

export interface Listed {
  tag: string;
  /** Where this, and not the tag, tells it from all others. */
  entryId?: string;
  url: string;
  title?: string | null;
  /** Left out when it would take another request. */
  notes?: string;
  flagged?: boolean;
  publishedAt?: Date | null;
  /** Changes when the same tag gets other contents. Given only to a watch that wants rebuilds. */
  revision?: string;
  /** Undated, and in a part of the list that was never read before, so it may be years old. */
  unvisited?: boolean;
  /** Upstream says that it was taken back. */
  withdrawn?: boolean;
  /** Its publisher's warning against using it. */
  deprecated?: string;
  /** The names that point at it, such as `latest`. */
  distTags?: string[];
  /** These three are left out where the registry does not say, and then what it said before stands. */
  licence?: string;
  /** Whether installing it runs a script of its own. */
  installScript?: boolean;
  /** Whether the registry attests where and how it was built. */
  provenance?: boolean;
}

export interface Listing {
  entries: Listed[];
  /** Upstream has nothing else, so whatever is not here is missing. */
  complete: boolean;
  /** Tags that were in the last window and are missing from this one. */
  removed: string[];
}

export interface Snapshot {
  kind: "read";
  /** Null when this check did not ask for them. */
  facts: ProjectFacts | null;
  releases: Listing;
  /** Bare tags, or null when this check did not ask for them. */
  tags: Listing | null;
  cursor: object;
}

/** Why a request gave nothing. */
export type Setback =
  /** Private answers as gone. */
  | {
      kind: "unavailable";
      health: "gone" | "blocked" | "failing";
      reason: string;
      /** Upstream says that every release was taken back. */
      withdrawn?: boolean;
      /** The address is at fault, so whoever gave it is told the reason. */
      refused?: boolean;
    }
  /** A limit on us, which says nothing about the project. */
  | { kind: "postponed"; until: Date };

export type Reading = Snapshot | { kind: "unchanged"; cursor?: object } | Setback;

/** Starts the id of a chosen host's budget, which goes on with the source, a colon and the host. */
export const HOST_BUDGET = "host:";

/** One of an upstream's separately counted allowances. */
export interface Budget {
  id: string;
  /** Points an hour, until a reply says otherwise. */
  quota: number;
  /** Summed reply time that upstream allows in a minute. */
  msPerMinute: number;
  /** What checking one project costs, until it has been measured. */
  typicalCheck: { points: number; ms: number };
}

export interface Spend {
  points: number;
  ms: number;
  /** Upstream answered in the ordinary way, which ends a run of pauses. */
  served: boolean;
  quota?: { size: number; left: number; resetAt: Date };
}

/** A source's view of the shared budgets. */
export interface Meter {
  /** Null when a request may be made now. */
  closedUntil(budget: Budget): Promise<Date | null>;
  spend(budget: Budget, spend: Spend): Promise<void>;
  /** Waits for a turn at a rate that all processes share. False if none came within `patience`. */
  takeTurn(id: string, requestsPerSecond: number, patience: number): Promise<boolean>;
  /** With no time named, the wait starts at a minute and grows. */
  pause(budget: Budget, reason: string, until?: Date): Promise<Date>;
  /** Marks a way of asking, such as a token, as not working for a while. */
  setAside(way: string, reason: string): Promise<void>;
  isSetAside(way: string): Promise<boolean>;
}

export interface ReleaseNotes {
  notes: string;
  url: string;
}

/** Lists of projects that belong to a user or an organisation. */
export type OwnerList = "stars" | "repositories";

export type ListPage =
  | { kind: "listed"; projects: { name: string; archived: boolean; fork: boolean }[]; hasNext: boolean }
  | Setback;

interface Owners {
  /** The user or organisation named by what someone typed or pasted, or null. */
  parseName(text: string): string | null;
  /** The public projects on one page of a list. Pages count from 1. */
  readPage(owner: string, list: OwnerList, page: number, meter: Meter): Promise<ListPage>;
}

export interface Source {
  id: string;
  /** What people call it. */
  title: string;
  holds: "repository" | "package" | "feed";
  /** Which of the parts of a rule that only some sources have apply to this one. */
  ruleOptions: SourceOption[];
  /** The ways of asking that `Meter.setAside` may be given. */
  ways: string[];
  /** The project named by what someone typed or pasted, or null. It always reads `id:name`. */
  parseName(text: string): string | null;
  /** The form of a name by which all its spellings compare equal. */
  keyOf(name: string): string;
  versioning(name: string): Versioning;
  /** What pasted text says of the rule, as an image's tag names a variant. */
  impliedRule?(text: string): Rule | undefined;
  /** Where a user chooses the host. It is "" for the source's usual one. */
  hostOf?(name: string): string;
  /** Whether only its followers may see it: its host may be private, and its words are anyone's. */
  isUnlisted?(name: string): boolean;
  /** Where a name may hold a secret: what to call a project that has no title yet. */
  withoutSecret?(name: string): string;
  /** How checks should be made right now. */
  plan(meter: Meter, host?: string): Promise<{ budget: Budget; batchSize: number; concurrency: number }>;
  /** One reading for each watch, in order. One project's error is its own reading, and never throws. */
  check(watches: Watch[], meter: Meter): Promise<Reading[]>;
  /** Notes that a listing left out, in order; null where they could not be had. A registry has none. */
  readNotes?(releases: { name: string; tag: string }[], meter: Meter): Promise<(ReleaseNotes | null)[]>;
  /** Where projects can be imported by their owner. */
  owners?: Owners;
  /** Where its projects are repositories that packages name. */
  evidence?: Evidence;
  /** Where a stack can keep to a repository's manifests. */
  files?: Files;
}
