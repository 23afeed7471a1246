// https://guides.rubygems.org/rubygems-org-api/. A yanked version leaves the list, and a gem with none left is a 404.
import type { Vendor } from "./registry";

export const rubygems: Vendor = {
  settings: (origin) => ({ RUBYGEMS_URL: origin }),
  keyOf: (name) => name,
  routes: [
    {
      kind: "list",
      path: /^\/api\/v1\/versions\/([^/]+)\.json$/,
      render({ about, versions }) {
        const builds = versions
          .filter(({ withdrawn }) => !withdrawn)
          .reverse()
          .flatMap(({ number, at, licence }) =>
            ["java", "ruby"].map((platform) => ({
              ...{ number, platform, created_at: at, summary: about.description },
              licenses: licence ? [licence] : null,
              prerelease: /[a-z]/i.test(number),
              metadata: { source_code_uri: about.repository && `${about.repository}/tree/v${number}` },
            })),
          );
        return builds.length ? builds : undefined;
      },
    },
    {
      kind: "details",
      path: /^\/api\/v1\/gems\/([^/]+)\.json$/,
      render: ({ name, about }) => ({ name, homepage_uri: about.repository ?? null, source_code_uri: null }),
    },
  ],
};
