import { nextId, optionsOf, upload, wholeSeconds } from "./release";
import type { RecordedRelease, Release, ReleaseOptions, Tag, Time } from "./release";

export type RepoOptions = Partial<Pick<Repo, "description" | "stars" | "private" | "archived" | "fork">>;

/** Every repository, by id and by each name that leads to it, former names included. */
export class Repos {
  readonly byId = new Map<number, Repo>();
  /** What each user has starred, by lower-cased login, oldest first. */
  readonly stars = new Map<string, Repo[]>();
  readonly #byName = new Map<string, Repo>();

  find(fullName: string) {
    const repo = this.#byName.get(fullName.toLowerCase());
    return repo && this.byId.get(repo.id);
  }

  /** Taking a former name of another repository ends that one's redirect. */
  claim(fullName: string, repo: Repo) {
    if (!/^[^/]+\/[^/]+$/.test(fullName)) throw new Error(`"${fullName}" is not of the form Owner/Name`);
    const holder = this.find(fullName);
    if (holder !== repo && holder?.isNamed(fullName)) throw new Error(`${fullName} already exists`);
    this.#byName.set(fullName.toLowerCase(), repo);
    this.byId.set(repo.id, repo);
  }

  clear() {
    this.byId.clear();
    this.stars.clear();
    this.#byName.clear();
  }
}

/** A repository, with the things that its maintainers can do to it. */
export class Repo {
  readonly id = nextId();
  readonly createdAt = wholeSeconds();
  fullName = "";
  description: string | null = null;
  stars = 0;
  private = false;
  archived = false;
  fork = false;
  blocked: "dmca" | "tos" | null = null;
  /** The owner's IP allow list refuses authenticated reads and lets anonymous ones pass. */
  ipAllowList = false;
  /** Counts changes to releases and tags, which is how cached answers are known to be stale. */
  revision = 0;
  /** Both in the order they were made. Change them only through the methods below. */
  readonly releases = new Map<string, Release>();
  readonly tags = new Map<string, Tag>();
  /** One line of history. A tag holds the commits that were made before it. */
  readonly commits: { id: number; message: string; files: string[] }[] = [];
  /** The default branch: each file's text, by its path. */
  readonly files = new Map<string, string>();
  /** Beside them: symbolic links with their targets, and the paths of submodules. */
  readonly links = new Map<string, string>();
  readonly submodules = new Set<string>();
  /** What files held before a push. Rewriting the history loses it. */
  readonly formerTexts = new Set<string>();
  pushedAt = this.createdAt;
  /** A tree with more entries is cut short. */
  treeLimit = 100_000;
  readonly #repos: Repos;

  constructor(repos: Repos, fullName: string, options: RepoOptions = {}) {
    this.#repos = repos;
    Object.assign(this, options);
    this.rename(fullName);
  }

  get owner() {
    return this.fullName.split("/")[0]!;
  }
  get name() {
    return this.fullName.split("/")[1]!;
  }
  get htmlUrl() {
    return `https://github.com/${this.fullName}`;
  }

  /** The stable release that claimed the title last. */
  get latest() {
    return [...this.releases.values()]
      .filter((release) => release.latestClaim && !release.prerelease && release.publishedAt !== null)
      .sort(({ latestClaim: a }, { latestClaim: b }) => a!.at - b!.at || a!.order - b!.order)
      .at(-1);
  }

  isNamed(fullName: string) {
    return this.fullName.toLowerCase() === fullName.toLowerCase();
  }

  releaseUrl({ tag }: Release) {
    return `${this.htmlUrl}/releases/tag/${encodeURIComponent(tag).replaceAll("%2F", "/")}`;
  }

  /** Takes a tag, or a recorded REST object, which is served as it is until the release is changed. */
  release(tag: string | RecordedRelease, options: ReleaseOptions = {}): Readonly<Release> {
    if (typeof tag !== "string")
      return Object.assign(this.release(tag.tag_name, optionsOf(tag)), { id: tag.id, recorded: tag });
    if (this.releases.has(tag)) throw new Error(`${this.fullName} already has a release ${tag}`);

    const at = wholeSeconds(options.publishedAt);
    const release: Release = {
      id: nextId(),
      tag,
      name: options.name === undefined ? tag : options.name,
      body: options.body ?? null,
      prerelease: options.prerelease ?? false,
      createdAt: wholeSeconds(options.createdAt ?? this.tags.get(tag)?.commitDate ?? at),
      updatedAt: at,
      publishedAt: options.draft ? null : at,
      latestClaim: options.makeLatest === false ? null : { at, order: nextId() },
      assets: upload(options.assets ?? []),
    };
    this.releases.set(tag, release);
    this.revision++;
    this.#tagIfPublished(release);
    return release;
  }

  publish(tag: string) {
    return this.edit(tag, { draft: false });
  }

  edit(tag: string, patch: ReleaseOptions): Readonly<Release> {
    const release = this.#existing(tag);
    const { draft, publishedAt, createdAt, makeLatest, assets, ...fields } = patch;
    const published = draft === false && release.publishedAt === null;
    const promoted = release.prerelease && fields.prerelease === false;
    const now = wholeSeconds();

    Object.assign(release, fields, { updatedAt: now, recorded: undefined });
    if (createdAt) release.createdAt = wholeSeconds(createdAt);
    if (published || publishedAt) release.publishedAt = wholeSeconds(publishedAt);
    if (draft) release.publishedAt = null;
    if (assets) release.assets = upload(assets);
    if (makeLatest !== undefined || ((published || promoted) && release.latestClaim))
      release.latestClaim = makeLatest === false ? null : { at: now, order: nextId() };
    this.revision++;
    this.#tagIfPublished(release);
    return release;
  }

  /** Uploads the same files again (or a first one), as a rolling release's build does. */
  replaceAssets(tag: string) {
    const names = this.#existing(tag).assets.map((asset) => asset.name);
    return this.edit(tag, { assets: names.length > 0 ? names : ["build.zip"] });
  }

  /** The tag stays. */
  deleteRelease(tag: string) {
    this.releases.delete(this.#existing(tag).tag);
    this.revision++;
  }

  commit(message: string, files = ["index.js"]) {
    this.commits.push({ id: nextId(), message, files });
  }

  /** Commits files to the default branch. Null deletes one. */
  push(changes: Record<string, string | null>) {
    for (const [path, text] of Object.entries(changes)) {
      if (this.files.has(path)) this.formerTexts.add(this.files.get(path)!);
      if (text === null) this.files.delete(path);
      else this.files.set(path, text);
    }
    this.commit("Change files", Object.keys(changes));
    this.pushedAt = Math.max(wholeSeconds(), this.pushedAt + 1000);
    return this;
  }

  /** Tags a new commit, moving the tag if it exists. */
  tag(name: string, { commitDate, annotated = false }: { commitDate?: Time; annotated?: boolean } = {}) {
    this.tags.delete(name);
    this.tags.set(name, { name, commit: nextId(), commitDate: wholeSeconds(commitDate), annotated });
    this.revision++;
  }

  /** A release that loses its tag becomes a draft. */
  deleteTag(name: string) {
    if (!this.tags.delete(name)) throw new Error(`${this.fullName} has no tag ${name}`);
    if (this.releases.has(name)) this.edit(name, { draft: true });
    this.revision++;
  }

  rename(fullName: string) {
    this.#repos.claim(fullName, this);
    this.fullName = fullName;
  }

  remove() {
    this.#repos.byId.delete(this.id);
  }

  #existing(tag: string) {
    const release = this.releases.get(tag);
    if (!release) throw new Error(`${this.fullName} has no release ${tag}`);
    return release;
  }

  #tagIfPublished({ tag, publishedAt, createdAt }: Release) {
    if (publishedAt !== null && !this.tags.has(tag)) this.tag(tag, { commitDate: createdAt });
  }
}

/** Lowest first. The sort is stable, so ties stay in the order they were made. */
export function sortedBy<Item>(items: Iterable<Item>, key: (item: Item) => string | number) {
  return [...items].sort((a, b) => (key(a) < key(b) ? -1 : key(a) > key(b) ? 1 : 0));
}

export const ipAllowListMessage = ({ owner }: Repo) =>
  `Although you appear to have the correct authorization credentials, the \`${owner}\` organization has an IP allow list enabled, and your IP address is not permitted to access this resource.`;
