import { createHash } from "node:crypto";

export interface PackageOptions {
  /** As a publisher writes it: a string, or an object with `url` and perhaps `directory`. */
  repository?: unknown;
  description?: string;
  homepage?: string;
}

interface PublishOptions {
  /** The dist-tag that moves to it: `latest` unless given, as with `npm publish`. */
  tag?: string;
  at?: Date;
  /** Published with `--provenance`. */
  provenance?: boolean;
  /** More fields for its manifest. */
  manifest?: object;
}

export type Format = "full" | "abbreviated";

type Manifest = Record<string, unknown>;

const INSTALL_FIELDS = [
  "name",
  "version",
  "deprecated",
  "dependencies",
  "devDependencies",
  "engines",
  "dist",
];

const forInstalling = (manifest: Manifest) =>
  Object.fromEntries(INSTALL_FIELDS.map((field) => [field, manifest[field]]));

const digest = (text: string) => createHash("sha1").update(text).digest("hex");

export class Package {
  private versions = new Map<string, Manifest>();
  private distTags: Record<string, string> = {};
  private time: Record<string, unknown> = {};
  private replacement?: object;
  private rendered: Partial<Record<Format, { json: Buffer; etag: string }>> = {};

  constructor(
    readonly name: string,
    private options: PackageOptions = {},
  ) {}

  publish(version: string, { tag = "latest", at = new Date(), provenance, manifest }: PublishOptions = {}) {
    if (version in this.time) throw new Error(`${this.name}@${version} can never be published again`);
    const dist = {
      shasum: digest(version),
      tarball: `https://registry.example/${this.name}/-/${version}.tgz`,
      attestations: provenance
        ? {
            url: `https://registry.example/-/npm/v1/attestations/${this.name}@${version}`,
            provenance: { predicateType: "https://slsa.dev/provenance/v1" },
          }
        : undefined,
    };
    this.versions.set(version, { name: this.name, version, ...this.options, dist, ...manifest });
    delete this.time.unpublished;
    this.time.created ??= at.toISOString();
    this.time[version] = at.toISOString();
    return this.tag(tag, version);
  }

  tag(distTag: string, version: string) {
    this.distTags[distTag] = version;
    return this.changed();
  }

  /** An empty message lifts it. */
  deprecate(version: string, message: string) {
    this.versions.get(version)!.deprecated = message;
    return this.changed();
  }

  /** One version, whose time stays in the document, or with none the whole package. */
  unpublish(version?: string) {
    const removed = version ? [version] : [...this.versions.keys()];
    for (const each of removed) this.versions.delete(each);
    for (const [tag, target] of Object.entries(this.distTags))
      if (removed.includes(target)) delete this.distTags[tag];
    const last = [...this.versions.keys()].at(-1);
    if (last) this.distTags.latest ??= last;
    else this.time.unpublished = { time: new Date().toISOString(), versions: removed };
    return this.changed();
  }

  /** Serves this document in place of its own, until called with none. */
  serveInstead(document?: object) {
    this.replacement = document;
    this.rendered = {};
    return this;
  }

  render(format: Format) {
    if (!this.rendered[format]) {
      const json = JSON.stringify(this.replacement ?? this.document(format));
      // As bytes, since encoding a large one for each reply would stall a benchmark's own clock.
      this.rendered[format] = { json: Buffer.from(json), etag: `W/"${digest(json)}"` };
    }
    return this.rendered[format];
  }

  private changed() {
    this.time.modified = new Date().toISOString();
    this.rendered = {};
    return this;
  }

  private document(format: Format) {
    const { name, time, distTags } = this;
    if (time.unpublished) return { _id: name, name, time };
    if (format === "abbreviated") {
      const versions = [...this.versions].map(([version, manifest]) => [version, forInstalling(manifest)]);
      return { name, modified: time.modified, "dist-tags": distTags, versions: Object.fromEntries(versions) };
    }
    const { description, repository, homepage } = this.versions.get(distTags.latest!) ?? {};
    const versions = Object.fromEntries(this.versions);
    return { _id: name, name, "dist-tags": distTags, versions, time, description, repository, homepage };
  }
}
