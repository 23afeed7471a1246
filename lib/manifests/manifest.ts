export interface ManifestFile {
  /** With `/` between folders. It may be a bare name, and two files may share one. */
  path: string;
  text: string;
}

export interface Dependency {
  /** A source's id. */
  source: string;
  /** The real package, never an alias. */
  name: string;
  /** For a range, its lowest version or null. For an image, its tag. */
  version: string | null;
  /** As it was written, where the file does not pin one version. */
  range?: string;
  direct: boolean;
}

export interface Skipped {
  name: string;
  reason: string;
}

export interface Contents {
  dependencies: Dependency[];
  skipped: Skipped[];
}
