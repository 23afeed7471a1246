// The OCI distribution API.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { fromNow, HOUR, now, SECOND } from "@/lib/platform/clock";
import { singleton } from "@/lib/platform/singleton";
import {
  failing,
  missingFrom,
  nextLink,
  nullIfGone,
  type Asking,
  type HostClient,
} from "../common/host/client";
import { lenient, lenientList } from "../common/upstream-text";
import type { Image } from "./name";

/** Amazon's registry refuses more. */
const PAGE_SIZE = 1000;
const MAX_PAGES = 100;
const MAX_TAGS = 100_000;

// Without the indexes, a registry answers with the digest of one platform.
const MANIFESTS = [
  "application/vnd.oci.image.index.v1+json",
  "application/vnd.docker.distribution.manifest.list.v2+json",
  "application/vnd.oci.image.manifest.v1+json",
  "application/vnd.docker.distribution.manifest.v2+json",
].join(", ");

export const imageTag = z.string().regex(/^\w[\w.-]{0,127}$/);

const tagsPage = z.object({ tags: lenientList(imageTag).nullable() });
// Harbor gives both names, and leaves one empty.
const secret = lenient(z.string().regex(/^[!-~]{1,16000}$/));
const grant = z.object({ token: secret, access_token: secret, expires_in: z.number().catch(60) });

const tokens = () =>
  singleton(
    "registry-tokens",
    () =>
      new LRUCache<string, { token: string; until: Date }>({
        maxSize: 20_000_000,
        sizeCalculation: ({ token }) => token.length + 200,
      }),
  );

export function registryApi(client: HostClient, { registry, path, isKnown }: Image) {
  const base = `${registry}/v2/${path}`;
  const trusted = isKnown ? registry : undefined;

  async function fetchToken(challenge: string) {
    const parameter = (name: string) => new RegExp(`\\b${name}="([^"]*)"`, "i").exec(challenge)?.[1];
    const realm = URL.parse(parameter("realm") ?? "");
    if (!realm || !/^https?:$/.test(realm.protocol))
      throw failing(`${client.place} names no place to get a token.`);
    realm.searchParams.set("scope", `repository:${path}:pull`);
    if (parameter("service")) realm.searchParams.set("service", parameter("service")!);
    const reply = await client.send(realm.href, { trusted });
    // GHCR's answer for an image that is private or missing.
    if (reply.status === 403) throw missingFrom(client.place);
    const given = client.json(reply, grant);
    const token = given.token ?? given.access_token ?? "";
    tokens().set(base, { token, until: fromNow(Math.min(HOUR, (given.expires_in - 5) * SECOND)) });
    return token;
  }

  async function send(url: string, { method, headers }: Asking = {}) {
    const isOwn = new URL(url).origin === new URL(registry).origin;
    const ask = (token?: string) =>
      client.send(url, {
        trusted,
        method,
        headers: { ...headers, authorization: isOwn && token ? `Bearer ${token}` : undefined },
      });
    const kept = tokens().get(base);
    const reply = await ask(kept && kept.until > now() ? kept.token : undefined);
    const challenge = reply.headers.get("www-authenticate") ?? "";
    return reply.status === 401 && isOwn && /^bearer /i.test(challenge)
      ? ask(await fetchToken(challenge))
      : reply;
  }

  return {
    /** They come in the order of their names, so a new one may be on any page. */
    async tags() {
      const tags: string[] = [];
      let url = `${base}/tags/list?n=${PAGE_SIZE}`;
      for (let pages = 0; pages < MAX_PAGES && tags.length <= MAX_TAGS; pages++) {
        const reply = await send(url);
        for (const tag of client.json(reply, tagsPage).tags ?? []) tags.push(tag);
        const next = nextLink(reply);
        if (!next && tags.length <= MAX_TAGS) return tags;
        url = new URL(next ?? "", url).href;
      }
      throw failing(`The image has more tags than can be read: ${MAX_PAGES} pages of ${PAGE_SIZE}.`);
    },

    /** By HEAD, which counts as no pull. */
    async digest(tag: string) {
      const reply = await send(`${base}/manifests/${tag}`, { method: "HEAD", headers: { accept: MANIFESTS } })
        .then(client.accept)
        .catch(nullIfGone);
      return /^\w+:[\da-f]{32,128}$/.exec(reply?.headers.get("docker-content-digest") ?? "")?.[0];
    },
  };
}
