import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { pep440 } from "@/lib/versions/pep440";
import { listSource } from "../common/registry";
import { normalised, parseName } from "./name";
import { readInfo, readProject } from "./project";

const jsonApi = (name: string) => `${config().PYPI_URL}/pypi/${normalised(name)}/json`;

export const pypi = listSource({
  id: "pypi",
  title: "PyPI",
  ruleOptions: [],
  parseName,
  keyOf: normalised,
  versioning: pep440,
  limits: { inFlight: 16, requestsPerSecond: 50, maxBytes: 64 * MEGABYTE },
  accept: "application/vnd.pypi.simple.v1+json, application/json;q=0.5, text/html;q=0.01",
  // The JSON API's list is deprecated, but it serves for a mirror whose index is only HTML.
  addresses: (name) => [`${config().PYPI_URL}/simple/${normalised(name)}/`, jsonApi(name)],
  read: async (body, { name, type }) => (type.includes("html") ? null : readProject(body, name)),
  details: {
    isNeeded: ({ description }) => description === undefined,
    read: ({ name }, get) => get(jsonApi(name), readInfo),
  },
});
