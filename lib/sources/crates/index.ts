import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { semver } from "@/lib/versions";
import { listSource } from "../common/registry";
import { indexPath, keyOf, otherSpellings, parseName } from "./name";
import { readCrate, readIndex } from "./replies";

const PUBLIC = { index: "https://index.crates.io", api: "https://crates.io" };

const index = () => config().CRATES_INDEX_URL ?? PUBLIC.index;
// Another index may hold other crates, whose names are no business of crates.io's.
const api = () => config().CRATES_API_URL ?? (index() === PUBLIC.index ? PUBLIC.api : undefined);

export const crates = listSource({
  id: "crates",
  title: "crates.io",
  ruleOptions: [],
  parseName,
  keyOf,
  versioning: semver,
  limits: { inFlight: 32, requestsPerSecond: 200, maxBytes: 32 * MEGABYTE },
  accept: "text/plain",
  addresses: (name) => [`${index()}/${indexPath(name)}`],
  otherNames: otherSpellings,
  read: (body, { name }) => readIndex(body, name),
  details: {
    isNeeded: () => !!api(),
    requestsPerSecond: 1,
    read: ({ name }, get) => get(`${api()}/api/v1/crates/${name}?include=versions`, readCrate),
  },
});
