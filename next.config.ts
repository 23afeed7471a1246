import type { NextConfig } from "next";
import { PHASE_DEVELOPMENT_SERVER } from "next/constants";

const TOKEN_PAGES = ["confirm", "unsubscribe", "login", "verify", "invite"];

const formPost = [
  { type: "header", key: "content-type", value: "(application/x-www-form-urlencoded|multipart/form-data).*" },
] satisfies { type: "header"; key: string; value: string }[];

const headersFor = (source: string, headers: Record<string, string>) => ({
  source,
  headers: Object.entries(headers).map(([key, value]) => ({ key, value })),
});

const config = (phase: string): NextConfig => ({
  output: "standalone",
  // Otherwise a lockfile in a folder above moves the server to another place in the output.
  outputFileTracingRoot: process.cwd(),
  poweredByHeader: false,
  // Or `next dev` writes files of its own into the checkout.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    preloadEntriesOnStart: false,
    // The build's source maps are neither shipped nor read.
    turbopackSourceMaps: phase === PHASE_DEVELOPMENT_SERVER,
    // Most checkouts are built once, and writing the cache slows that build.
    turbopackFileSystemCacheForBuild: false,
  },
  images: { unoptimized: true },
  // `.ci/run` checks types; doing it here too would only slow the first start.
  typescript: { ignoreBuildErrors: true },

  headers: async () => [
    headersFor("/:path*", {
      "X-Content-Type-Options": "nosniff",
      "X-Frame-Options": "DENY",
      "Cross-Origin-Opener-Policy": "same-origin",
      "Permissions-Policy": "camera=(), microphone=(), geolocation=(), payment=(), usb=()",
      "Referrer-Policy": "strict-origin-when-cross-origin",
    }),
    // Pages get their policy from proxy.ts.
    headersFor("/api/:path*", { "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'" }),
    headersFor("/feeds/workspaces/:token", { "Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex" }),
    // The addresses of these pages are secrets.
    headersFor(`/(mailbox|${TOKEN_PAGES.join("|")})/:path+`, {
      "Referrer-Policy": "no-referrer",
      "X-Robots-Tag": "noindex",
      "Cache-Control": "private, no-store",
    }),
  ],

  // A page cannot answer POST, so a form posted to a mailed link goes to the handler beside the page.
  rewrites: async () => ({
    beforeFiles: TOKEN_PAGES.map((page) => ({
      source: `/${page}/:token`,
      has: formPost,
      destination: `/${page}/:token/submit`,
    })),
  }),
});

export default config;
