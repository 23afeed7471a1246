// One host that is a GitLab, a Gitea, an image registry, Docker Hub and a site with feeds. Their paths do not meet.
import { createFaults } from "../faults";
import { serve, type Exchange, type LoggedRequest, type Reply, type WireFault } from "../http";
import { Feed } from "./feeds";
import { answerAsGitea, answerAsGitLab, Repo } from "./forges";
import { answerAsHub, answerAsRegistry, grantToken, Image } from "./images";
import { NOT_FOUND } from "./replies";

export type HostsStandIn = Awaited<ReturnType<typeof startHosts>>;

export interface HostRequest extends LoggedRequest {
  authorization?: string;
}

/** A number is a status. `retryAfter` is a 429 that names a wait in seconds. */
export type HostFault = WireFault | number | { retryAfter: number } | Reply;

const SETTINGS = ["GITLAB_URL", "GITEA_URL", "DOCKER_HUB_URL", "DOCKER_REGISTRY_URL", "GHCR_URL", "QUAY_URL"];

export async function startHosts({ port = 0 } = {}) {
  /** `realm` is where its registry sends a client for a token, if not to itself. */
  const fresh = () => ({ latency: 0, mostInFlight: 0, realm: "" });
  const state = fresh();
  const repos: Repo[] = [];
  const images = new Map<string, Image>();
  const feeds = new Map<string, Feed>();
  const requests: HostRequest[] = [];
  const faults = createFaults<HostFault, HostRequest>();
  let inFlight = 0;

  function respond(request: HostRequest, exchange: Exchange): Reply | WireFault {
    const fault = faults.take(request);
    if (typeof fault === "number") return { status: fault, body: {} };
    if (typeof fault === "object" && "retryAfter" in fault)
      return { status: 429, headers: { "retry-after": fault.retryAfter }, body: {} };
    if (fault) return fault;

    const { origin, pathname, href } = exchange.url;
    if (pathname.startsWith("/api/v4/")) return answerAsGitLab(repos, exchange);
    if (pathname.includes("/api/v1/")) return answerAsGitea(repos, exchange);
    if (pathname.startsWith("/v2/repositories/")) return answerAsHub(images, exchange);
    if (pathname.startsWith("/v2/"))
      return answerAsRegistry(images, exchange, state.realm || `${origin}/token`);
    return pathname === "/token" ? grantToken(exchange) : (feeds.get(href)?.answer(exchange) ?? NOT_FOUND);
  }

  const server = await serve(port, async (exchange) => {
    const request = Object.assign(exchange.log, { authorization: exchange.headers.authorization });
    requests.push(request);
    state.mostInFlight = Math.max(state.mostInFlight, ++inFlight);
    const outcome = respond(request, exchange);
    await exchange.elapse(state.latency);
    inFlight--;
    return outcome;
  });

  return Object.assign(state, {
    url: server.url,
    host: new URL(server.url).host,
    /** Makes it the usual host of every kind. Its feeds need it in ALLOWED_PRIVATE_HOSTS. */
    settings: Object.fromEntries(SETTINGS.map((name) => [name, server.url])),
    requests,
    addRepo: (path: string) => repos[repos.push(new Repo(repos.length + 1, path)) - 1]!,
    addImage: (name: string) => images.set(name, new Image()).get(name)!,
    addFeed(name: string, format: "atom" | "rss" = "atom") {
      const url = `${server.url}/feeds/${name}`;
      return feeds.set(url, new Feed(url, format)).get(url)!;
    },
    fail: faults.add,
    dropHanging: server.dropHanging,
    reset() {
      Object.assign(state, fresh());
      requests.length = repos.length = 0;
      for (const each of [images, feeds, faults]) each.clear();
      server.dropHanging();
    },
    close: server.close,
  });
}
