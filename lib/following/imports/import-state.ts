// What an Import row and its Job hold as JSON.
import type { Import } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import type { OwnerList } from "@/lib/sources/source";

/** With what its text says of the rule. A file also says where it goes, and whether it is paused. */
export type Named = { source: string; name: string; rule?: Rule; destinationId?: number; paused?: boolean };
export type Failure = { name: string; reason: string };

export type ImportRequest = {
  destinationId: number;
  rule: Rule;
  /** Only a watch list changes what is followed already. */
  file?: "yaml" | "opml";
  /** Left out for pasted names and files. */
  from?: { owner: Named; list: OwnerList; withArchived: boolean; withForks: boolean };
};

export type ImportCursor = {
  names: Named[];
  /** Set until the whole list has been read. */
  listing?: { page: number; archived: number; forks: number };
};

export const requestOf = (row: Import) => row.request as ImportRequest;
export const failuresOf = (row: Import) => row.failures as Failure[];

/** The counts change in one transaction with the subscriptions, so they are also where to resume. */
export const doneOf = (row: Import) => row.added + row.changed + row.already + failuresOf(row).length;

export const jobOf = (importId: number) => ({ kind: "import", key: String(importId) });
