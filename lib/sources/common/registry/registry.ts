// How a registry that answers with a list of versions describes itself to `listSource`.
import type { Versioning } from "@/lib/versions";
import type { Listed, ProjectFacts, Source } from "../../source";

export type Body = AsyncIterable<Uint8Array>;

/** Makes a further request. Null when there is nothing at that address; any other failure throws. */
export type Get = <T>(url: string, read: (body: Body) => Promise<T>) => Promise<T | null>;

interface About extends Partial<Pick<ProjectFacts, "description" | "repository">> {
  /** As upstream spells it. */
  name?: string;
  /** Its publisher's warning against the whole package, which holds for every version. */
  deprecated?: string;
}

export interface Package extends About {
  url: string;
  /** All of them. One that cannot be stored is left out. */
  versions: Listed[];
  /** Its list is empty, but it exists. Only a package whose list never had a version can be so. */
  untagged?: boolean;
  archived?: boolean;
}

/** Upstream has taken every version back. */
export type TakenBack = "withdrawn" | "quarantined";

/** What the list leaves out. */
export interface Details extends About {
  /** By version. */
  marks?: Record<string, Pick<Listed, "withdrawn" | "deprecated">>;
  /** By version. These are stored with the versions, so no cursor holds them. */
  facts?: Map<string, Pick<Listed, "publishedAt" | "licence">>;
}

export interface Registry extends Pick<Source, "id" | "title" | "ruleOptions" | "parseName" | "keyOf"> {
  versioning: Versioning;
  /** For one process. A `documented` rate is upstream's own, and is kept by all processes together. */
  limits: { inFlight: number; requestsPerSecond: number; documented?: boolean; maxBytes: number };
  accept: string;
  /** What a 403 says when this server's address is blocked. A proxy's 403 for one package says otherwise. */
  blockNotice?: RegExp;
  /** Where the list may be, the best first. */
  addresses(name: string, get: Get): string[] | Promise<string[]>;
  /** What else someone may have meant by a name that is not there, the likeliest first. */
  otherNames?(name: string): string[];
  /** Null when the next address is to be tried. */
  read(body: Body, reply: { name: string; type: string; get: Get }): Promise<Package | TakenBack | null>;
  /** Asked for when the list has changed. No release waits long for them. */
  details?: {
    isNeeded?(found: Package): boolean;
    /** Where they come from a host with a documented rate of its own. */
    requestsPerSecond?: number;
    read(found: Package & { name: string; newest: string }, get: Get): Promise<Details | null>;
  };
}
