// https://guides.rubygems.org/rubygems-org-api/. A yanked version leaves the list.
import type { Vendor } from "./registry";

export const rubygems: Vendor = {
  settings: (origin) => ({ RUBYGEMS_URL: origin }),
  keyOf: (name) => name,
  routes: [
    {
      kind: "list",
      path: /^\/api\/v1\/versions\/([^/]+)\.json$/,
      render: ({ about, versions }) =>
        versions
          .filter(({ withdrawn }) => !withdrawn)
          .reverse()
          .flatMap(({ number, at, licence }) =>
            ["java", "ruby"].map((platform) => ({
              ...{ number, platform, created_at: at, summary: about.description },
              licenses: licence ? [licence] : null,
              prerelease: /[a-z]/i.test(number),
              metadata: { source_code_uri: about.repository && `${about.repository}/tree/v${number}` },
            })),
          ),
    },
    {
      kind: "details",
      path: /^\/api\/v1\/gems\/([^/]+)\.json$/,
      render: ({ name, about }) => ({ name, homepage_uri: about.repository ?? null, source_code_uri: null }),
    },
  ],
};
