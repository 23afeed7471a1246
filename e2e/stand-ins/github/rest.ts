import { hash } from "node:crypto";
import type { Exchange, Reply } from "../http";
import { readContents } from "./contents";
import type { Quota } from "./quota";
import { ipAllowListMessage, sortedBy, type Repo, type Repos } from "./repo";
import { comparisonBody, failure, refBody, releaseBody, repoBody, tagBody } from "./rest-bodies";
import { readTree } from "./trees";
import type { GitHubRequest } from "./types";

const notFound = failure(404, "Not Found");

/** Splits `/repos/{owner}/{name}…` or `/repositories/{id}…`. */
export function parseRepoPath(url: URL) {
  const [, name, id, rest = ""] =
    /^\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))(\/.*)?$/.exec(url.pathname) ?? [];
  return { name, id: Number(id), rest };
}

export function answerRest(
  { url, headers }: Exchange,
  request: GitHubRequest,
  repos: Repos,
  quota: Quota,
): Reply {
  const budget = request.authenticated ? quota.token : quota.anonymous;
  if (url.pathname === "/rate_limit") {
    const graphql = request.authenticated ? quota.graphql.summary() : undefined;
    return { status: 200, body: { resources: { core: budget.summary(), graphql }, rate: budget.summary() } };
  }
  if (budget.remaining === 0)
    return failure(403, `API rate limit exceeded for ${request.authenticated ? "user ID 1" : "127.0.0.1"}.`);

  let reply: Reply = request.method === "GET" ? route(url, request.authenticated, repos) : notFound;
  if (reply.status === 200) {
    const etag = `"${hash("sha256", JSON.stringify([headers.authorization, reply.body]))}"`;
    reply = headers["if-none-match"]?.includes(etag)
      ? { status: 304, headers: { etag } }
      : { ...reply, headers: { ...reply.headers, etag: `W/${etag}` } };
  }
  request.points = reply.status === 304 && request.authenticated ? 0 : 1;
  budget.used += request.points;
  return reply;
}

/** A token is shown the private repositories among a user's stars, but never among their own. */
function listOf(login: string, list: string, url: URL, authenticated: boolean, repos: Repos): Reply {
  const owned = [...repos.byId.values()].filter((repo) => repo.owner.toLowerCase() === login);
  if (!repos.stars.has(login) && owned.length === 0) return notFound;
  const listed =
    list === "repos"
      ? sortedBy(owned, (repo) => repo.fullName).filter((repo) => !repo.private)
      : (repos.stars.get(login) ?? []).filter((repo) => authenticated || !repo.private).reverse();
  return page(listed, url, (repo) => repoBody(repo, url.origin));
}

function route(url: URL, authenticated: boolean, repos: Repos): Reply {
  const [, login, list] = /^\/users\/([^/]+)\/(starred|repos)$/.exec(url.pathname) ?? [];
  if (login) return listOf(login.toLowerCase(), list!, url, authenticated, repos);
  const { name, id, rest } = parseRepoPath(url);
  const repo = name ? repos.find(name) : repos.byId.get(id);
  if (!repo || (repo.private && !authenticated)) return notFound;

  const permanent = new URL(`/repositories/${repo.id}${rest}${url.search}`, url);
  if (name && !repo.isNamed(name))
    return {
      status: 301,
      headers: { location: permanent.href },
      body: { message: "Moved Permanently", url: permanent },
    };
  if (repo.blocked)
    return {
      status: repo.blocked === "dmca" ? 451 : 403,
      body: { message: "Repository access blocked", block: { reason: repo.blocked } },
    };
  if (repo.ipAllowList && authenticated) return failure(403, ipAllowListMessage(repo));
  return read(repo, rest, permanent, authenticated);
}

function read(repo: Repo, rest: string, url: URL, authenticated: boolean): Reply {
  if (rest === "") return { status: 200, body: repoBody(repo, url.origin) };
  if (/^\/(?:contents|git\/blobs)\b/.test(rest)) return readContents(repo, rest) ?? notFound;
  if (rest.startsWith("/git/trees/"))
    return readTree(repo, rest.slice("/git/trees/".length), url) ?? notFound;
  if (rest === "/tags") {
    const tags = sortedBy(repo.tags.values(), (tag) => tag.name).reverse();
    return page(tags, url, (tag) => tagBody(repo, tag, url.origin));
  }
  if (rest.startsWith("/git/matching-refs/")) {
    if (repo.tags.size + repo.files.size + repo.commits.length === 0)
      return failure(409, "Git Repository is empty.");
    // Unlike the other lists, this one is not paged.
    const refs = sortedBy(repo.tags.values(), (tag) => tag.name).map((tag) => refBody(repo, tag));
    const prefix = `refs/${decodeURIComponent(rest.slice("/git/matching-refs/".length))}`;
    return { status: 200, body: refs.filter(({ ref }) => ref.startsWith(prefix)) };
  }
  if (rest.startsWith("/compare/")) {
    const ends = decodeURIComponent(rest.slice("/compare/".length)).split("...");
    const [base, head] = ends.map((name) => repo.tags.get(name));
    return base && head ? { status: 200, body: comparisonBody(repo, base, head) } : notFound;
  }
  if (rest === "/releases") {
    const releases = sortedBy(repo.releases.values(), (release) => release.createdAt)
      .filter((release) => authenticated || release.publishedAt !== null)
      .reverse();
    return page(releases, url, (release) => releaseBody(repo, release, url.origin), 1000);
  }

  const tag = /^\/releases\/tags\/(.+)$/.exec(rest)?.[1];
  const release = tag
    ? repo.releases.get(decodeURIComponent(tag))
    : rest === "/releases/latest" && repo.latest;
  if (!release || release.publishedAt === null) return notFound;
  return { status: 200, body: releaseBody(repo, release, url.origin) };
}

function page<Item>(items: Item[], url: URL, toBody: (item: Item) => unknown, reach = Infinity): Reply {
  const positive = (name: string) => Math.max(0, parseInt(url.searchParams.get(name) ?? ""));
  const size = Math.min(positive("per_page") || 30, 100);
  const number = positive("page") || 1;
  const start = (number - 1) * size;
  if (start >= reach) return failure(422, `Only the first ${reach} results are available.`);

  const last = Math.ceil(items.length / size);
  const neighbours = {
    ...(number > 1 && { prev: number - 1, first: 1 }),
    ...(number < last && { next: number + 1, last }),
  };
  const link = Object.entries(neighbours).map(([rel, target]) => {
    const href = new URL(url);
    href.searchParams.set("page", String(target));
    return `<${href}>; rel="${rel}"`;
  });
  return {
    status: 200,
    headers: link.length > 0 ? { link: link.join(", ") } : {},
    body: items.slice(start, Math.min(start + size, reach)).map(toBody),
  };
}
