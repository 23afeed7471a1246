// As source-adapters.ts, for the sources whose host a user chooses. Each has a host of its own.
import { startHosts, type HostsStandIn } from "../stand-ins/hosts";
import type { Adapter } from "./source-adapters";

type Project = Pick<ReturnType<Adapter["add"]>, "publish">;

export type ScanAdapter = Omit<Adapter, "add"> & { add(name: string): Project };

const addRepo = (host: HostsStandIn, name: string): Project => {
  const repo = host.addRepo(name);
  return { publish: (tag, at = new Date()) => repo.release(tag, { at }) };
};

/** By source: how to put a project on a host. */
export const addProject = {
  gitlab: addRepo,
  gitea: addRepo,
  docker(host: HostsStandIn, name: string): Project {
    const image = host.addImage(name);
    return { publish: (tag, at) => image.push(tag, at) };
  },
  feed(host: HostsStandIn, name: string): Project {
    const feed = host.addFeed(name.split("/").at(-1)!);
    return { publish: (title, at = new Date()) => feed.post(title, { at }) };
  },
};

export async function startHostAdapters() {
  async function adapt(source: keyof typeof addProject, own: (host: HostsStandIn) => Partial<ScanAdapter>) {
    const standIn = await startHosts();
    return {
      ...{ standIn, settings: {}, inFlight: 8, perSecond: 10 },
      nameOf: (word) => `acme/${word}`,
      spell: (version) => version,
      add: (name) => addProject[source](standIn, name),
      ...own(standIn),
    } satisfies ScanAdapter;
  }
  const adapters: Record<string, ScanAdapter> = {
    gitlab: await adapt("gitlab", ({ url }) => ({ settings: { GITLAB_URL: url } })),
    gitea: await adapt("gitea", ({ url }) => ({ settings: { GITEA_URL: url }, unchanged: [200] })),
    docker: await adapt("docker", ({ url }) => ({ settings: { DOCKER_HUB_URL: url }, unchanged: [200] })),
    feed: await adapt("feed", ({ url, host }) => ({
      settings: { ALLOWED_PRIVATE_HOSTS: host },
      nameOf: (word) => `${url}/feeds/${word}`,
    })),
  };
  return {
    adapters,
    close: () => Promise.all(Object.values(adapters).map(({ standIn }) => standIn.close())),
  };
}
