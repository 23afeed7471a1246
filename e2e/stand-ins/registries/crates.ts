// https://doc.rust-lang.org/cargo/reference/registry-index.html, and crates.io's web API.
import type { Vendor } from "./registry";

/** A file's folders are made of its name's length or first letters. */
const folderOf = (name: string) =>
  ["/1/", "/2/", `/3/${name[0]}/`][name.length - 1] ?? name.replace(/^(..)(..).*/, "/$1/$2/");

export const crates: Vendor = {
  settings: (origin) => ({ CRATES_INDEX_URL: origin, CRATES_API_URL: origin }),
  keyOf: (name) => name.toLowerCase(),
  routes: [
    {
      kind: "list",
      path: /^\/(?:[12]|3\/.|..\/..)\/([^/]+)$/,
      type: "text/plain",
      render: ({ name, versions }, { path }) =>
        !path.startsWith(folderOf(name.toLowerCase()))
          ? undefined
          : versions
              .map(({ number, at, withdrawn }) => ({
                name,
                vers: number,
                deps: [],
                yanked: withdrawn,
                pubtime: at,
              }))
              .map((entry) => `${JSON.stringify(entry)}\n`)
              .join(""),
    },
    {
      kind: "details",
      path: /^\/api\/v1\/crates\/([^/]+)$/,
      render: ({ name, about, versions }) => ({
        crate: { name, description: about.description ?? null, repository: about.repository ?? null },
        versions: versions.map(({ number, at, withdrawn, licence }) => ({
          num: number,
          license: licence ?? null,
          created_at: at,
          yanked: withdrawn,
        })),
      }),
    },
  ],
};
