import { readFile } from "node:fs/promises";

// Read at build time, so the docs need neither a CDN nor the package at run time.
export const dynamic = "force-static";
export const dynamicParams = false;

const TYPES: Record<string, string> = {
  "swagger-ui.css": "text/css",
  "swagger-ui-bundle.js": "text/javascript",
};

export const generateStaticParams = () => Object.keys(TYPES).map((asset) => ({ asset }));

export async function GET(_request: Request, { params }: { params: Promise<{ asset: string }> }) {
  const { asset } = await params;
  const file = await readFile(/* turbopackIgnore: true */ `node_modules/swagger-ui-dist/${asset}`);
  return new Response(file, { headers: { "content-type": `${TYPES[asset]}; charset=utf-8` } });
}
