// https://docs.pypi.org/api/
import type { Package, Vendor, Version } from "./registry";

const AS_JSON = "application/vnd.pypi.simple.v1+json";

const keyOf = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

function filesOf({ name }: Package, { number, at, withdrawn }: Version) {
  const stem = `${keyOf(name).replaceAll("-", "_")}-${number}`;
  return [`${stem}-py3-none-any.whl`, `${stem}.tar.gz`].map((filename) => ({
    filename,
    hashes: {},
    "upload-time": at.toISOString(),
    yanked: withdrawn && "It is broken.",
  }));
}

const offered = ({ about, versions }: Package) => (about.status?.status === "quarantined" ? [] : versions);

function htmlIndex(pkg: Package) {
  const files = offered(pkg).flatMap((version) => filesOf(pkg, version));
  return `<!DOCTYPE html>${files.map(({ filename }) => `<a href="${filename}">${filename}</a>`).join("")}`;
}

export const pypi: Vendor = {
  settings: (origin) => ({ PYPI_URL: origin }),
  keyOf,
  routes: [
    {
      kind: "list",
      path: /^\/simple\/([^/]+)\/$/,
      type: AS_JSON,
      render: (pkg, { accept }) =>
        !accept.includes(AS_JSON)
          ? htmlIndex(pkg)
          : {
              meta: { "api-version": "1.4" },
              name: keyOf(pkg.name),
              "project-status": pkg.about.status ?? { status: "active" },
              files: offered(pkg).flatMap((version) => filesOf(pkg, version)),
              versions: offered(pkg).map(({ number }) => number),
            },
    },
    {
      kind: "details",
      path: /^\/pypi\/([^/]+)\/json$/,
      render: ({ name, about, versions }) => ({
        info: {
          name,
          version: versions.at(-1)?.number,
          license_expression: versions.at(-1)?.licence ?? null,
          summary: about.description ?? null,
          home_page: null,
          project_urls: about.repository ? { Source: about.repository } : null,
        },
        releases: Object.fromEntries(
          versions.map(({ number, at, withdrawn }) => [
            number,
            [{ upload_time_iso_8601: at.toISOString(), yanked: withdrawn }],
          ]),
        ),
      }),
    },
  ],
};
