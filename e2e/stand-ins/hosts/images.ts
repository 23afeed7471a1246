// One image, as an OCI registry with its token service and as Docker Hub's own API show it.
import { hash } from "node:crypto";
import type { Exchange, Reply } from "../http";
import { linkTo, NOT_FOUND, pageOf } from "./replies";

const TOKEN_SECONDS = 300;
/** A registry may give fewer than it is asked for. */
const MOST_PER_PAGE = 500;
const INDEX = "application/vnd.oci.image.index.v1+json";

export class Image {
  tags = new Map<string, { at: Date; digest: string }>();
  private builds = 0;

  /** One build, under each of these tags. */
  push(tags: string | string[], at = new Date()) {
    const digest = `sha256:${hash("sha256", String(++this.builds))}`;
    for (const tag of [tags].flat()) this.tags.set(tag, { at, digest });
    return this;
  }
}

export function grantToken({ url }: Exchange): Reply {
  const token = `${Date.now() + TOKEN_SECONDS * 1000}~${url.searchParams.get("scope")}`;
  // As Harbor does, it leaves the other name for the token empty.
  return { status: 200, body: { token, access_token: "", expires_in: TOKEN_SECONDS } };
}

export function answerAsRegistry(
  images: Map<string, Image>,
  { url, headers }: Exchange,
  realm: string,
): Reply {
  const [, name = "", tag] = /^\/v2\/(.+)\/(?:tags\/list|manifests\/(.+))$/.exec(url.pathname) ?? [];
  const scope = `repository:${name}:pull`;
  const [expiry, granted] = (headers.authorization ?? "").replace("Bearer ", "").split("~");
  if (granted !== scope || Number(expiry) < Date.now()) {
    const challenge = `Bearer realm="${realm}",service="registry",scope="${scope}"`;
    return {
      status: 401,
      headers: { "www-authenticate": challenge },
      body: { errors: [{ code: "UNAUTHORIZED" }] },
    };
  }
  const image = images.get(name);
  if (!image) return { status: 404, body: { errors: [{ code: "NAME_UNKNOWN" }] } };
  if (tag) {
    // Each build is an index of platforms, which only a client that accepts one is given.
    const digest = headers.accept?.includes(INDEX) && image.tags.get(tag)?.digest;
    return digest ? { status: 200, headers: { "docker-content-digest": digest } } : NOT_FOUND;
  }
  const size = Math.min(MOST_PER_PAGE, Number(url.searchParams.get("n") ?? MOST_PER_PAGE));
  const left = [...image.tags.keys()].sort().filter((each) => each > (url.searchParams.get("last") ?? ""));
  const tags = left.slice(0, size);
  const next = left.length > size ? `${url.pathname}?n=${size}&last=${tags.at(-1)}` : null;
  return { status: 200, headers: linkTo(next), body: { name, tags: tags.length ? tags : null } };
}

export function answerAsHub(images: Map<string, Image>, { url }: Exchange): Reply {
  const image = images.get(/^\/v2\/repositories\/(.+)\/tags\/?$/.exec(url.pathname)?.[1] ?? "");
  if (!image) return NOT_FOUND;
  const all = [...image.tags]
    .sort(([, a], [, b]) => +b.at - +a.at)
    .map(([name, { at, digest }]) => ({ name, digest, last_updated: at, tag_last_pushed: at }));
  // Against the custom, a minus puts the oldest first.
  if (url.searchParams.get("ordering") === "-last_updated") all.reverse();
  const { items, offset, next } = pageOf(url, all, "page_size", 10, 100);
  if (offset >= 1000) return { status: 403, body: { message: "Sign in to read further." } };
  return { status: 200, body: { count: all.length, next, results: items } };
}
