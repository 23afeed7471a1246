import { MEGABYTE } from "@/lib/platform/http";
import { nugetVersioning } from "@/lib/versions/nuget";
import { listSource } from "../common/registry";
import { nameReader } from "../common/names";
import { readXml } from "../common/registry/read-xml";
import { readNuspec, readRegistration } from "./registration";
import { findServices } from "./services";

const keyOf = (name: string) => name.toLowerCase();

export const nuget = listSource({
  id: "nuget",
  title: "NuGet",
  ruleOptions: [],
  parseName: nameReader({
    id: "nuget",
    purl: "nuget",
    links: [/^nuget\.org\/packages\/([^/?#]+)/i],
    name: /^(\w+(?:[.-]\w+)*)(?:@.*)?$/,
  }),
  keyOf,
  versioning: nugetVersioning,
  limits: { inFlight: 16, requestsPerSecond: 100, maxBytes: 16 * MEGABYTE },
  accept: "application/json",
  // The plain list of versions is smaller, but it has no dates and does not change when one is unlisted.
  addresses: async (name, get) => [`${(await findServices(get)).registrations}/${keyOf(name)}/index.json`],
  read: (body, { name, get }) => readRegistration(body, name, get),
  details: {
    async read({ name, newest }, get) {
      const { content } = await findServices(get);
      if (!content) return null;
      const url = `${content}/${keyOf(name)}/${encodeURIComponent(newest.toLowerCase())}/${keyOf(name)}.nuspec`;
      return get(url, async (body) => readNuspec(await readXml(body, { strict: false })));
    },
  },
});
