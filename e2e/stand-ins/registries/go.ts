// https://go.dev/ref/mod#goproxy-protocol, which promises no validators.
import type { Vendor } from "./registry";

export const go: Vendor = {
  settings: (origin) => ({ GO_PROXY_URL: origin }),
  keyOf: (name) => name.replace(/[A-Z]/g, "!$&").toLowerCase(),
  routes: [
    {
      kind: "list",
      path: /^\/(.+)\/@v\/list$/,
      type: "text/plain",
      plain: true,
      render: ({ versions }) => versions.map(({ number }) => `${number}\n`).join(""),
    },
    {
      kind: "latest",
      path: /^\/(.+)\/@latest$/,
      plain: true,
      render: ({ versions }) => ({
        Version: versions.at(-1)?.number ?? "v0.0.0-20240101120000-abcdef123456",
      }),
    },
    {
      kind: "details",
      path: /^\/(.+)\/@v\/(.+)\.mod$/,
      type: "text/plain",
      plain: true,
      render({ name, versions }, { part }) {
        // Only the newest has heard of every retraction.
        const retracted =
          versions.at(-1)?.number === part ? versions.filter(({ withdrawn }) => withdrawn) : [];
        return `module ${name}\n\ngo 1.22\n${retracted.map(({ number }) => `retract ${number}\n`).join("")}`;
      },
    },
    {
      kind: "info",
      path: /^\/(.+)\/@v\/(.+)\.info$/,
      plain: true,
      render: ({ about, versions }, { part }) => ({
        Version: part,
        Time: versions.find(({ number }) => number === part)?.at,
        Origin: about.repository && { VCS: "git", URL: about.repository, Ref: `refs/tags/${part}` },
      }),
    },
  ],
};
