// What a host of repositories says of itself, to be read by `forgeSource`.
import type { z } from "zod";
import type { Changes } from "../../evidence";
import type { Listed, ProjectFacts } from "../../source";

/** `unpublished` is a draft, or a release whose day has not come. */
export type ForgeRelease = Omit<Listed, "url"> & { unpublished: boolean };

interface ForgeFacts extends Pick<ProjectFacts, "description" | "stars" | "archived"> {
  id: number;
  path: string;
  isPublic: boolean;
}

export interface Forge {
  id: string;
  title: string;
  /** The public host whose names need no host, and the address and the token by which it is read. */
  usual(): { host: string; url: string; token?: string };
  /** Whether a link, with nothing before it, is to a forge of this kind. */
  ownsLink(url: URL): boolean;
  /** The segments of a link's path that are the repository's. */
  repositoryIn(segments: string[]): string[];
  /** The start of a path that is the folder from which the forge is served. */
  folderOf?(path: string): string;
  /** Where the API has a repository, given the host's root. */
  api: { byPath(root: string, path: string): string; byId(root: string, path: string, id: string): string };
  /** These follow the repository's address in the API. Lists have the newest first. */
  paths: {
    releases(size: number): string;
    tags(size: number): string;
    release(tag: string): string;
    compare(base: string, head: string): string;
  };
  /** These follow the address of its page. */
  pages: { release: string; tag: string; compare: string };
  totalHeader: string;
  /** The most items that a list gives at once. */
  largestPage: number;
  schemas: {
    facts: z.ZodType<ForgeFacts>;
    release: z.ZodType<ForgeRelease>;
    tag: z.ZodType<Omit<Listed, "url">>;
    changes: z.ZodType<Omit<Changes, "kind">>;
  };
}
