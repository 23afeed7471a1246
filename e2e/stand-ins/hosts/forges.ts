// One repository, as GitLab's API v4 and as Gitea's API v1 show it.
import { hash } from "node:crypto";
import type { Exchange, Reply } from "../http";
import { failure } from "../upstream";
import { linkTo, NOT_FOUND, pageOf, withEtag } from "./replies";

interface Release {
  tag: string;
  notes: string;
  /** Ahead of the clock, it is GitLab's upcoming release and Gitea's draft. */
  at: Date;
  prerelease: boolean;
}

export class Repo {
  isPrivate = false;
  /** With its releases switched off, GitLab and Gitea answer 403 for them, and Forgejo 404. */
  releasesOff?: 403 | 404;
  /** Gitea's `MAX_RESPONSE_ITEMS`. */
  largestPage = 50;
  formerPaths: string[] = [];
  /** Newest first. */
  releases: Release[] = [];
  tags: { name: string; sha: string }[] = [];
  commits: string[] = [];

  constructor(
    readonly id: number,
    public path: string,
  ) {}

  tag(name: string, commit = name) {
    this.tags = [{ name, sha: hash("sha1", commit) }, ...this.tags.filter((tag) => tag.name !== name)];
    return this;
  }

  release(tag: string, options: Partial<Release> = {}) {
    this.releases.unshift({ tag, notes: "", at: new Date(), prerelease: false, ...options });
    return this.tag(tag);
  }

  /** Without `redirect`, as when the old path has been given up. */
  rename(path: string, { redirect = true } = {}) {
    if (redirect) this.formerPaths.push(this.path);
    this.path = path;
  }
}

const isAhead = ({ at }: Release) => at > new Date();

/** Any token sees everything. */
function find(repos: Repo[], { headers }: Exchange, named: string) {
  const visible = repos.filter((repo) => !repo.isPrivate || headers.authorization);
  return (
    visible.find(({ id, path }) => String(id) === named || path.toLowerCase() === named.toLowerCase()) ??
    visible.find(({ formerPaths }) => formerPaths.includes(named))
  );
}

const movedTo = (url: URL, from: string, to: string): Reply => ({
  status: 301,
  headers: { location: url.href.replace(from, to) },
});

export function answerAsGitLab(repos: Repo[], exchange: Exchange): Reply {
  const { url, headers } = exchange;
  const [, named = "", rest = ""] = /^\/api\/v4\/projects\/([^/]+)\/?(.*)$/.exec(url.pathname) ?? [];
  const repo = find(repos, exchange, decodeURIComponent(named));
  if (!repo) return NOT_FOUND;
  if (repo.formerPaths.includes(decodeURIComponent(named))) return movedTo(url, named, String(repo.id));
  if (repo.releasesOff && rest.startsWith("releases")) return failure(repo.releasesOff);

  const ok = (body: unknown, more = {}) => withEtag(exchange, { status: 200, body, headers: more });
  function list(all: unknown[]) {
    const { items, next } = pageOf(url, all, "per_page", 20, 100);
    return ok(items, { "x-total": all.length, ...linkTo(next) });
  }
  const releases = repo.releases.map((release) => ({
    ...{ tag_name: release.tag, name: release.tag, description: release.notes },
    ...{ released_at: release.at, upcoming_release: isAhead(release) },
  }));
  if (url.searchParams.get("order_by") !== "created_at")
    releases.sort((a, b) => +b.released_at - +a.released_at);
  if (rest === "releases") return list(releases);
  if (rest === "repository/tags")
    return list(repo.tags.map(({ name, sha }) => ({ name, commit: { id: sha } })));
  if (rest === "repository/compare")
    return ok({ commits: repo.commits.map((title) => ({ title })), diffs: [{ new_path: "src/main.c" }] });
  if (rest) {
    const release = releases.find(({ tag_name }) => rest === `releases/${encodeURIComponent(tag_name)}`);
    return release ? ok(release) : NOT_FOUND;
  }
  const inFull = headers.authorization && {
    visibility: repo.isPrivate ? "private" : "public",
    archived: false,
  };
  return ok({ id: repo.id, path_with_namespace: repo.path, description: null, star_count: 3, ...inFull });
}

/** It sends no validators. */
export function answerAsGitea(repos: Repo[], exchange: Exchange): Reply {
  const { url, headers } = exchange;
  const [, path, id, rest = ""] =
    /\/api\/v1\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))\/?(.*)$/.exec(url.pathname) ?? [];
  if (id && !headers.authorization) return { status: 401, body: { message: "token is required" } };
  const repo = find(repos, exchange, path ?? id ?? "");
  if (!repo) return NOT_FOUND;
  if (path && path.toLowerCase() !== repo.path.toLowerCase()) return movedTo(url, path, repo.path);
  if (repo.releasesOff && rest.startsWith("releases")) return failure(repo.releasesOff);

  const ok = (body: unknown, more = {}): Reply => ({ status: 200, body, headers: more });
  function list(all: unknown[]) {
    const { items, next } = pageOf(url, all, "limit", 30, repo!.largestPage);
    // Of tags it gives only the count.
    return ok(items, { "x-total-count": all.length, ...linkTo(rest === "tags" ? null : next) });
  }
  const showsDrafts = headers.authorization && url.searchParams.get("draft") !== "false";
  const releases = repo.releases
    .filter((release) => showsDrafts || !isAhead(release))
    .map((release) => ({
      ...{ tag_name: release.tag, name: release.tag, body: release.notes, published_at: release.at },
      ...{ draft: isAhead(release), prerelease: release.prerelease, assets: [] },
    }));
  if (rest === "releases") return list(releases);
  if (rest === "tags") return list(repo.tags.map(({ name, sha }) => ({ name, commit: { sha } })));
  if (rest.startsWith("compare/")) {
    const commits = repo.commits.map((message) => ({
      commit: { message },
      files: [{ filename: "src/main.c" }],
    }));
    return ok({ total_commits: commits.length, commits });
  }
  if (rest) {
    const release = releases.find(({ tag_name }) => rest === `releases/tags/${encodeURIComponent(tag_name)}`);
    return release ? ok(release) : NOT_FOUND;
  }
  return ok({ id: repo.id, full_name: repo.path, description: "", private: repo.isPrivate, stars_count: 3 });
}
