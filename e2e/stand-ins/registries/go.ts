// https://go.dev/ref/mod#goproxy-protocol, which promises no validators.
import type { Package, Vendor } from "./registry";

const encoded = (text: string) => text.replace(/[A-Z]/g, "!$&").toLowerCase();
const versionAt = ({ versions }: Package, part: string) =>
  versions.find(({ number }) => encoded(number) === part);

export const go: Vendor = {
  settings: (origin) => ({ GO_PROXY_URL: origin }),
  keyOf: encoded,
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
      render(pkg, { part }) {
        const { name, versions } = pkg;
        const version = versionAt(pkg, part);
        if (!version) return undefined;
        // Only the newest has heard of every retraction.
        const retracted = version === versions.at(-1) ? versions.filter(({ withdrawn }) => withdrawn) : [];
        return `module ${name}\n\ngo 1.22\n${retracted.map(({ number }) => `retract ${number}\n`).join("")}`;
      },
    },
    {
      kind: "info",
      path: /^\/(.+)\/@v\/(.+)\.info$/,
      plain: true,
      render(pkg, { part }) {
        const { number, at } = versionAt(pkg, part) ?? {};
        const URL = pkg.about.repository;
        return (
          number && {
            Version: number,
            Time: at,
            Origin: URL && { VCS: "git", URL, Ref: `refs/tags/${number}` },
          }
        );
      },
    },
  ],
};
