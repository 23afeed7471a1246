import type { NextConfig } from "next";

const formPost = [
  { type: "header", key: "content-type", value: "(application/x-www-form-urlencoded|multipart/form-data).*" },
] satisfies { type: "header"; key: string; value: string }[];

const config: NextConfig = {
  output: "standalone",
  poweredByHeader: false,
  images: { unoptimized: true },
  // `.ci/run` checks types; doing it here too would only slow the first start.
  typescript: { ignoreBuildErrors: true },

  // A page cannot answer POST, so a form posted to a mailed link goes to the handler beside the page.
  rewrites: async () => ({
    beforeFiles: [
      { source: "/confirm/:token", has: formPost, destination: "/confirm/:token/submit" },
      { source: "/unsubscribe/:token", has: formPost, destination: "/unsubscribe/:token/submit" },
    ],
  }),
};

export default config;
