import { z } from "zod";
import type { Forge, ForgeRelease } from "./forge";
import { locateRepository, nameAt } from "./name";
import { inPath } from "../names";
import { failing, missingFrom, nextLink, type HostClient } from "../host/client";
import { MAX_DEPTH } from "../list-window";
import type { ProjectFacts } from "../../source";
import { lenientList } from "../upstream-text";

export type List = "releases" | "tags";

export interface Page {
  /** Null when it is as the validator says. */
  items: (ForgeRelease & { url: string })[] | null;
  hasNext: boolean;
  /** The size by which to ask for the next. A Gitea may be set to give fewer than are asked for. */
  size: number;
  total: number | null;
  etag?: string;
  redirected: boolean;
}

/** One repository. Every address is made here, and none is taken from a reply. */
export function forgeApi(forge: Forge, client: HostClient, name: string) {
  const { host, root, path, token } = locateRepository(forge, name);
  const [base, url] = [forge.api.byPath(root, path), `${root}/${path}`];
  const pageUrl = (kind: keyof Forge["pages"], tag: string) => `${url}/${forge.pages[kind]}/${inPath(tag)}`;

  async function get(address: string, etag?: string) {
    // Unlike a forge's own header, this one is dropped by a redirect to another host.
    const ask = (authorization?: string) =>
      client.send(address, {
        trusted: host ? undefined : root,
        headers: { accept: "application/json", authorization, "if-none-match": etag },
      });
    const reply = await ask(token && `Bearer ${token}`);
    return token && reply.status === 401 ? ask() : reply;
  }

  async function facts(id?: string): Promise<ProjectFacts> {
    const reply = await get(id ? forge.api.byId(root, path, id) : base);
    const { id: number, path: current, isPublic, ...rest } = client.json(reply, forge.schemas.facts);
    if (!isPublic) throw missingFrom(client.place);
    // Each folder may be a forge of its own, which must not speak for another's ids.
    const folder = forge.folderOf?.(path) ?? "";
    const named = nameAt(forge, root, folder + current);
    if (!named) throw failing(`${client.place}'s reply could not be read.`);
    return {
      ...rest,
      upstreamId: `${host}${folder && `/${folder}`}#${number}`,
      name: named,
      url: `${root}/${folder}${current}`,
    };
  }

  async function page(list: List, size: number, number: number, etag?: string): Promise<Page> {
    const reply = await get(`${base}/${forge.paths[list](size)}&page=${number}`, etag);
    const { status, headers, redirected } = reply;
    const total =
      z.coerce
        .number()
        .int()
        .safeParse(headers.get(forge.totalHeader) ?? NaN).data ?? null;
    const paging = { total, redirected, size, hasNext: false };
    if (status === 304 && etag) return { ...paging, items: null, etag };
    // A repository may have this part switched off, and Forgejo then says 404. Its own page tells whether it is gone.
    if ([403, 404].includes(status) && list === "releases" && number === 1) return { ...paging, items: [] };
    const kind = list === "tags" ? "tag" : "release";
    const given = client.json(reply, z.array(z.unknown())).slice(0, MAX_DEPTH);
    const items = lenientList(forge.schemas[kind])
      .parse(given)
      .map((item) => ({ unpublished: false, ...item, url: pageUrl(kind, item.tag) }));
    // Taken for an empty list, it would have every release withdrawn.
    if (given.length > 1 && items.length === 0) throw failing(`${client.place}'s reply could not be read.`);
    if (number === 1 && given.length > 0) paging.size = Math.min(size, given.length);
    paging.hasNext = !!(nextLink(reply) || headers.get("x-next-page")) || (total ?? 0) > paging.size * number;
    return { ...paging, items, etag: headers.get("etag") ?? undefined };
  }

  return {
    hasToken: !!token,
    facts,
    page,
    async release(tag: string) {
      const release = client.json(await get(`${base}/${forge.paths.release(tag)}`), forge.schemas.release);
      return release.unpublished ? null : { notes: release.notes ?? "", url: pageUrl("release", tag) };
    },
    changes: async (from: string, to: string) =>
      client.json(await get(`${base}/${forge.paths.compare(from, to)}`), forge.schemas.changes),
  };
}

export type ForgeApi = ReturnType<typeof forgeApi>;
