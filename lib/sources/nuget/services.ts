import { json } from "node:stream/consumers";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { HOUR } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import type { Get } from "../common/registry/registry";
import { lenientList, webUrl } from "../common/upstream-text";

const serviceIndex = z.object({ resources: lenientList(z.object({ "@id": webUrl, "@type": z.string() })) });

/** In the order of NuGet's own client. Only the first two have the packages with SemVer 2 versions. */
const REGISTRATIONS = ["/Versioned", "/3.6.0", "/3.4.0", "/3.0.0-rc", "/3.0.0-beta", ""].map(
  (version) => `RegistrationsBaseUrl${version}`,
);

async function discover(url: string, get: Get) {
  const { resources = [] } = (await get(url, async (body) => serviceIndex.parse(await json(body)))) ?? {};
  const addressOf = (type: string) =>
    resources.find((resource) => resource["@type"] === type)?.["@id"].replace(/\/$/, "");
  const registrations = REGISTRATIONS.map(addressOf).find(Boolean);
  if (!registrations) throw new Error("NUGET_URL is not a service index that lists registrations.");
  return { registrations, content: addressOf("PackageBaseAddress/3.0.0") };
}

const known = new LRUCache<string, Awaited<ReturnType<typeof discover>>, Get>({
  max: 1,
  ttl: HOUR,
  fetchMethod: (url, _stale, { context }) => discover(url, context),
});

/** A feed says in its service index where its parts are. */
export const findServices = (get: Get) => known.forceFetch(config().NUGET_URL, { context: get });
