import { hash } from "node:crypto";

export const dynamic = "force-static";

const START = `SwaggerUIBundle({ url: "/api-docs/openapi.json", dom_id: "#swagger-ui", validatorUrl: null })`;

// The page is the same for everyone, so its one inline script is allowed by its hash.
const POLICY = [
  "default-src 'self'",
  `script-src 'self' 'sha256-${hash("sha256", START, "base64")}'`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "frame-ancestors 'none'",
  "base-uri 'none'",
].join("; ");

// A document of its own, because Swagger UI's styles and the site's do not mix.
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Shipbell API</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/api-docs/swagger-ui.css">
<div id="swagger-ui"></div>
<noscript><a href="/api-docs/openapi.json">The OpenAPI document</a></noscript>
<script src="/api-docs/swagger-ui-bundle.js"></script>
<script>${START}</script>
</html>`;

export const GET = () =>
  new Response(PAGE, {
    headers: { "content-type": "text/html; charset=utf-8", "content-security-policy": POLICY },
  });
