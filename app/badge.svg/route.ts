import { makeBadge } from "badge-maker";

export const dynamic = "force-static";

/** The same for every project, so that showing a README asks nothing of the database or upstream. */
export const GET = () =>
  new Response(makeBadge({ label: "releases", message: "get emails", color: "#b45309" }), {
    headers: {
      "content-type": "image/svg+xml",
      "cache-control": "public, max-age=604800",
      "content-security-policy": "default-src 'none'",
    },
  });
