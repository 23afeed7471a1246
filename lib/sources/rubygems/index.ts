import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { gemVersioning } from "@/lib/versions/gem";
import { listSource } from "../common/registry";
import { nameReader } from "../common/names";
import { readGem, readVersions } from "./replies";

const api = (path: string) => `${config().RUBYGEMS_URL}/api/v1/${path}.json`;

export const rubygems = listSource({
  id: "rubygems",
  title: "RubyGems",
  ruleOptions: [],
  parseName: nameReader({
    id: "rubygems",
    purl: "gem",
    links: [/^rubygems\.org\/gems\/([^/?#]+)/i],
    name: /^(\w[\w.-]*)(?:@.*)?$/,
  }),
  // Some old gems differ by their capitals alone.
  keyOf: (name) => name,
  versioning: gemVersioning,
  limits: { inFlight: 8, requestsPerSecond: 10, documented: true, maxBytes: 32 * MEGABYTE },
  accept: "application/json",
  addresses: (name) => [api(`versions/${name}`)],
  read: (body, { name }) => readVersions(body, name),
  details: {
    isNeeded: ({ repository }) => !repository,
    read: ({ name }, get) => get(api(`gems/${name}`), readGem),
  },
});
