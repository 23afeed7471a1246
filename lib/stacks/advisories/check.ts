/** How far one check of a stack has come. It is kept in the job's cursor between steps. */
export type Check = {
  /** Dependencies are asked about in order of id, so those that a sync adds meanwhile are reached too. */
  after: number;
  batchSize: number;
  /** By dependency, its next page and how many it has had. */
  paging: Record<string, { token: string; pages: number }>;
  /** By dependency, the ids that OSV gave. */
  hits: Record<string, string[]>;
  /** The dependencies whose query OSV refuses. */
  refused: number[];
  /** By id, the `modified` of each record that is still to be fetched. */
  wanted: Record<string, string>;
  /** The records that could not be fetched or read. */
  unread: string[];
};
