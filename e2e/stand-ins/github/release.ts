/** A `Date`, an ISO string or milliseconds. */
export type Time = Date | string | number;

export interface ReleaseOptions {
  name?: string | null;
  body?: string | null;
  prerelease?: boolean;
  draft?: boolean;
  publishedAt?: Time;
  /** The date of the release's commit, which orders the list. Unless given: the tag's, else `publishedAt`. */
  createdAt?: Time;
  makeLatest?: boolean;
  /** File names. */
  assets?: string[];
}

/** A release as the REST API gave it. */
export interface RecordedRelease {
  id: number;
  tag_name: string;
  name: string | null;
  body?: string | null;
  draft: boolean;
  prerelease: boolean;
  created_at: string;
  published_at: string | null;
  assets?: { name: string }[];
}

export interface Release {
  id: number;
  tag: string;
  name: string | null;
  body: string | null;
  prerelease: boolean;
  createdAt: number;
  updatedAt: number;
  /** Null for a draft. */
  publishedAt: number | null;
  /** When it claimed to be the latest release; null if it declined to. */
  latestClaim: { at: number; order: number } | null;
  assets: Asset[];
  recorded?: RecordedRelease;
}

export interface Asset {
  id: number;
  name: string;
  createdAt: number;
}

export interface Tag {
  name: string;
  /** Stands for the commit; `oid` spells it as a hash. */
  commit: number;
  commitDate: number;
  annotated: boolean;
}

let lastId = 100_000_000;
export const nextId = () => ++lastId;

export const wholeSeconds = (time: Time = Date.now()) => Math.floor(new Date(time).getTime() / 1000) * 1000;
export const timestamp = (ms: number | null) =>
  ms === null ? null : `${new Date(ms).toISOString().slice(0, -5)}Z`;
export const oid = (id: number) => id.toString(16).padStart(8, "0").repeat(5);
export const nodeId = (type: string, id: number | string) =>
  Buffer.from(`0${type.length}:${type}${id}`).toString("base64");

export const upload = (names: string[]): Asset[] =>
  names.map((name) => ({ id: nextId(), name, createdAt: wholeSeconds() }));

export function optionsOf(recorded: RecordedRelease): ReleaseOptions {
  const { name, body, draft, prerelease, created_at, published_at, assets } = recorded;
  return {
    name,
    body,
    draft,
    prerelease,
    createdAt: created_at,
    publishedAt: published_at ?? undefined,
    assets: assets?.map((asset) => asset.name),
  };
}
