import { defaultUrl } from "registry-url";
import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { semver } from "@/lib/versions";
import { listSource } from "../common/registry";
import { parseName } from "./name";
import { readPackument } from "./packument";

// Not the client's own registry: that may be a private one, whose packages would show on the public page.
const registry = () => config().NPM_REGISTRY_URL ?? new URL(defaultUrl).origin;

export const npm = listSource({
  id: "npm",
  title: "npm",
  ruleOptions: ["distTags"],
  parseName,
  // `JSONStream` and `jsonstream` are two packages.
  keyOf: (name) => name,
  versioning: semver,
  limits: { inFlight: 32, requestsPerSecond: 500, maxBytes: 128 * MEGABYTE },
  accept: "application/json",
  addresses: (name) => [`${registry()}/${name.replace("/", "%2F")}`],
  read: (body, { name }) => readPackument(body, name),
});
