// https://learn.microsoft.com/nuget/api/overview
import type { Package, Vendor } from "./registry";

const PAGE_SIZE = 64;
const INLINED_BELOW = 128;

const leavesOf = ({ name, about, versions }: Package, page: number) =>
  versions.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(({ number, at, withdrawn, licence }) => ({
    catalogEntry: {
      ...{ id: name, version: number, description: about.description, listed: !withdrawn },
      licenseExpression: licence ?? "",
      published: withdrawn ? "1900-01-01T00:00:00+00:00" : at,
    },
  }));

export const nuget: Vendor = {
  settings: (origin) => ({ NUGET_URL: `${origin}/v3/index.json` }),
  keyOf: (name) => name.toLowerCase(),
  documents: (origin) => ({
    "/v3/index.json": {
      version: "3.0.0",
      resources: [
        { "@id": `${origin}/semver1/`, "@type": "RegistrationsBaseUrl" },
        { "@id": `${origin}/semver2/`, "@type": "RegistrationsBaseUrl/3.6.0" },
        { "@id": `${origin}/content/`, "@type": "PackageBaseAddress/3.0.0" },
      ],
    },
  }),
  routes: [
    {
      kind: "list",
      path: /^\/semver2\/([^/]+)\/index\.json$/,
      gzip: true,
      render(pkg, { origin }) {
        const count = Math.ceil(pkg.versions.length / PAGE_SIZE);
        const items = Array.from({ length: count }, (_, page) => ({
          "@id": `${origin}/semver2/${pkg.name.toLowerCase()}/page/${page}.json`,
          items: pkg.versions.length < INLINED_BELOW ? leavesOf(pkg, page) : undefined,
        }));
        return { count, items };
      },
    },
    {
      kind: "page",
      path: /^\/semver2\/([^/]+)\/page\/(\d+)\.json$/,
      gzip: true,
      render: (pkg, { part }) => ({ items: leavesOf(pkg, Number(part)) }),
    },
    {
      kind: "details",
      path: /^\/content\/([^/]+)\/([^/]+)\/\1\.nuspec$/,
      type: "application/xml",
      render: ({ name, about }, { part }) => `\uFEFF<?xml version="1.0" encoding="utf-8"?>
        <package xmlns="http://schemas.microsoft.com/packaging/2013/05/nuspec.xsd"><metadata>
        <id>${name}</id><version>${part}</version><repository type="git" url="${about.repository ?? ""}" />
        </metadata></package>`,
    },
  ],
};
