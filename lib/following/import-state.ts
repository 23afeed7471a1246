// What an Import row and its Job hold as JSON.
import type { Import } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import type { OwnerList } from "@/lib/sources/source";

/** With what its text says of the rule. */
export type Named = { source: string; name: string; rule?: Rule };
export type Failure = { name: string; reason: string };

export type ImportRequest = {
  destinationId: number;
  rule: Rule;
  /** Left out for pasted names. */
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
export const doneOf = (row: Import) => row.added + row.already + failuresOf(row).length;

export const jobOf = (importId: number) => ({ kind: "import", key: String(importId) });
