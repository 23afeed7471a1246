// What a host of repositories can say of the files on a default branch.
import type { Meter, Setback } from "./source";

export interface FileEntry {
  path: string;
  kind: "file" | "link" | "submodule";
  /** Names its contents, wherever they are. */
  id: string;
  size: number;
}

export interface FilesQuery {
  name: string;
  /** What the last answer gave, by which a repository is followed through renames. */
  cursor?: object;
  /** Trust no validator, so that the answer is never `unchanged`. */
  thorough?: boolean;
  /** Asked of a folder, with its closing slash, before it is given a request of its own. */
  isSearched(folder: string): boolean;
}

interface Answer {
  /** As it is called now. */
  name: string;
  cursor: object;
}

export interface FileListing extends Answer {
  kind: "listed";
  entries: FileEntry[];
  /** False where there are too many to list. */
  complete: boolean;
}

export interface Files {
  /** A private repository answers as gone. */
  list(query: FilesQuery, meter: Meter): Promise<FileListing | (Answer & { kind: "unchanged" }) | Setback>;
  /** For a repository that `list` has just shown to be public. */
  read(
    name: string,
    id: string,
    meter: Meter,
  ): Promise<{ kind: "file"; bytes: Buffer<ArrayBuffer> } | Setback>;
}
