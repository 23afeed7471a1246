// One host that is a GitLab, a Gitea, an image registry, Docker Hub and a site with feeds. Their paths do not meet.
import type { Reply } from "../http";
import { startUpstream } from "../upstream";
import { Feed } from "./feeds";
import { answerAsGitea, answerAsGitLab, Repo } from "./forges";
import { answerAsHub, answerAsRegistry, grantToken, Image } from "./images";
import { NOT_FOUND } from "./replies";

export type HostsStandIn = Awaited<ReturnType<typeof startHosts>>;

const SETTINGS = ["GITLAB_URL", "GITEA_URL", "DOCKER_HUB_URL", "DOCKER_REGISTRY_URL", "GHCR_URL", "QUAY_URL"];

export async function startHosts({ port = 0 } = {}) {
  const repos: Repo[] = [];
  const images = new Map<string, Image>();
  const feeds = new Map<string, Feed>();

  const upstream = await startUpstream({
    port,
    note: ({ headers }) => ({ authorization: headers.authorization }),
    respond(exchange): Reply {
      const { origin, pathname, href } = exchange.url;
      if (pathname.startsWith("/api/v4/")) return answerAsGitLab(repos, exchange);
      if (pathname.includes("/api/v1/")) return answerAsGitea(repos, exchange);
      if (pathname.startsWith("/v2/repositories/")) return answerAsHub(images, exchange);
      if (pathname.startsWith("/v2/"))
        return answerAsRegistry(images, exchange, standIn.realm || `${origin}/token`);
      return pathname === "/token" ? grantToken(exchange) : (feeds.get(href)?.answer(exchange) ?? NOT_FOUND);
    },
    clear() {
      standIn.realm = "";
      repos.length = 0;
      images.clear();
      feeds.clear();
    },
  });

  const standIn = Object.assign(upstream, {
    /** Where its registry sends a client for a token, if not to itself. */
    realm: "",
    host: new URL(upstream.url).host,
    /** Makes it the usual host of every kind. Its feeds need it in ALLOWED_PRIVATE_HOSTS. */
    settings: Object.fromEntries(SETTINGS.map((name) => [name, upstream.url])),
    addRepo: (path: string) => repos[repos.push(new Repo(repos.length + 1, path)) - 1]!,
    addImage: (name: string) => images.set(name, new Image()).get(name)!,
    addFeed(name: string, format: "atom" | "rss" = "atom") {
      const url = `${upstream.url}/feeds/${name}`;
      return feeds.set(url, new Feed(url, format)).get(url)!;
    },
  });
  return standIn;
}
