import { beforeEach, describe, expect, test, vi } from "vitest";
import { needRedis, startCache } from "@/e2e/support/redis";
import { follow, github, operator, scan, told, useWorld } from "@/e2e/support/world";
import { cache } from "@/lib/platform/cache";
import { configure } from "@/lib/platform/config";
import { lookUpProject } from "./look-up-project";
import { projectName } from "./project-name";

// A busy machine must not turn a hit into a miss.
vi.mock("p-timeout", () => ({ default: (work) => work }));

useWorld();

const lookUp = (name) => lookUpProject(operator, projectName.parse(name));

describe.each(["memory", "redis", "upstash"])("with the %s cache", (kind) => {
  let server;
  if (kind !== "memory") {
    needRedis();
    beforeEach(async () => {
      server = await startCache(kind);
      configure(server.settings());
      return server.close;
    });
  }

  test("a missing repository is looked up once", async () => {
    for (const name of ["acme/nothing", "Acme/Nothing"]) {
      await expect(lookUp(name)).rejects.toMatchObject({ code: "repository_not_found" });
    }
    expect(github.requests).toHaveLength(1);
    if (server) expect(await server.redis.dbSize()).toBe(1);
  });

  test("a former name is looked up once", async () => {
    github.addRepo("acme/old").rename("acme/new");
    expect((await lookUp("acme/old")).name).toBe("acme/new");
    const asked = github.requests.length;
    expect((await lookUp("acme/old")).name).toBe("acme/new");
    expect(github.requests).toHaveLength(asked);
  });

  test("a scan never reads the cache", async () => {
    const repo = github.addRepo("acme/widget");
    const get = vi.spyOn(cache(), "get");
    await follow("acme/widget");
    expect(get).toHaveBeenCalledOnce();
    repo.release("v1.0.0");
    await scan();
    expect(told()).toEqual(["v1.0.0"]);
    expect(get).toHaveBeenCalledOnce();
  });

  if (kind !== "memory") {
    test("subscribing works while it is down", async () => {
      server.relay.mode = "drop";
      const repo = github.addRepo("acme/widget");
      await follow("acme/widget");
      repo.release("v1.0.0");
      await scan();
      expect([server.relay.accepted > 0, told()]).toEqual([true, ["v1.0.0"]]);
    });
  }
});
