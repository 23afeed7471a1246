import { STATUS_CODES } from "node:http";
import { createFaults } from "../faults";
import { serve, type Exchange, type Reply, type WireFault } from "../http";
import { answerGraphql, prepareQuery } from "./graphql";
import { createQuota } from "./quota";
import { Repo, Repos, type RepoOptions } from "./repo";
import { answerRest, parseRepoPath } from "./rest";
import { failure } from "./rest-bodies";
import type { GitHubFault, GitHubRequest, GitHubSettings, GitHubState, RepositoryFault } from "./types";

export type { RecordedRelease, Release, ReleaseOptions } from "./release";
export type { GitHubRequest, Repo };
export type GitHubStandIn = Awaited<ReturnType<typeof startGitHub>>;

const VERSIONS = ["2022-11-28", "2026-03-10"];

const isRepositoryFault = (fault?: GitHubFault) => typeof fault === "object" && "repository" in fault;

export async function startGitHub({ port = 0, ...given }: Partial<GitHubSettings> & { port?: number } = {}) {
  const initialState = (): GitHubState => ({
    tokens: ["test-token"],
    latency: { base: 0, perRepository: 0 },
    graphqlTimeoutAbove: Infinity,
    graphqlRefused: false,
    graphqlLimitType: "RATE_LIMITED",
    ...structuredClone(given),
    quota: createQuota(),
  });
  const state = initialState();
  const repos = new Repos();
  const requests: GitHubRequest[] = [];
  const faults = createFaults<GitHubFault, GitHubRequest>();

  async function answer(exchange: Exchange) {
    const { url, headers, log } = exchange;
    const token = headers.authorization?.replace(/^(bearer|token) /i, "");
    const isGraphql = url.pathname === "/graphql" && log.method === "POST";
    const query = isGraphql ? await prepareQuery(exchange.body) : undefined;
    const names = query?.names ?? namedInPath(url);
    const request: GitHubRequest = Object.assign(log, {
      kind: query ? ("graphql" as const) : ("rest" as const),
      authenticated: token !== undefined && state.tokens.includes(token),
      repositories: names.length,
      names,
      points: 0,
      query: query?.text,
    });
    requests.push(request);

    const outcome = refuseCaller(exchange, request) ?? respond();
    await exchange.elapse(state.latency.base + state.latency.perRepository * names.length);
    return outcome;

    function respond(): Reply | WireFault {
      const fault = faults.take(request, (fault) => !isRepositoryFault(fault) || concerns(fault, request));
      if (typeof fault === "string") return fault;
      if (typeof fault === "number") return failure(fault, STATUS_CODES[fault] ?? "Server Error");

      let reply: Reply;
      if (fault && !isRepositoryFault(fault)) reply = secondaryLimit(fault.secondaryLimit, fault.retryAfter);
      else if (query) reply = answerGraphql(query, request, repos, state, fault);
      else reply = answerRest(exchange, request, repos, state.quota);

      const budget = state.quota[query ? "graphql" : request.authenticated ? "token" : "anonymous"];
      return { ...reply, headers: { ...budget.headers(), ...reply.headers } };
    }
  }

  function namedInPath(url: URL) {
    const { id, name = repos.byId.get(id)?.fullName } = parseRepoPath(url);
    return name ? [name] : [];
  }

  const server = await serve(port, answer);

  return Object.assign(state, {
    url: server.url,
    requests,
    addRepo: (fullName: string, options?: RepoOptions) => new Repo(repos, fullName, options),
    /** Finds a repository by its present or a former name, in any case. */
    repo(fullName: string) {
      const repo = repos.find(fullName);
      if (!repo) throw new Error(`No repository ${fullName} was added`);
      return repo;
    },
    /** Makes a user with these stars. With none, it answers as a private profile does. */
    addUser: (login: string, stars: Repo[] = []) => void repos.stars.set(login.toLowerCase(), stars),
    fail: faults.add,
    reset() {
      Object.assign(state, initialState());
      requests.length = 0;
      repos.clear();
      faults.clear();
      server.dropHanging();
    },
    close: server.close,
  });
}

function refuseCaller({ headers }: Exchange, { kind, authenticated }: GitHubRequest) {
  if (!headers["user-agent"]) return failure(403, "Please make sure your request has a User-Agent header.");
  const version = String(headers["x-github-api-version"] ?? VERSIONS[0]);
  if (kind === "rest" && !VERSIONS.includes(version))
    return failure(400, `${version} is not a supported version.`);
  if (authenticated) return undefined;
  if (headers.authorization) return failure(401, "Bad credentials");
  if (kind === "graphql") return failure(401, "This endpoint requires you to be authenticated.");
}

function concerns({ repository }: RepositoryFault, { kind, names }: GitHubRequest) {
  return kind === "graphql" && names.some((name) => name.toLowerCase() === repository.toLowerCase());
}

function secondaryLimit(status: number, retryAfter?: number): Reply {
  const message = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
  return {
    ...(status === 200 ? { status, body: { errors: [{ message }] } } : failure(status, message)),
    headers: retryAfter === undefined ? {} : { "retry-after": retryAfter },
  };
}
