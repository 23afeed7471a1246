import { config } from "@/lib/platform/config";

/** Where GitHub's pages are. An Enterprise Server has its API under /api/v3, and the others on a host of its own. */
export function githubWebOrigin() {
  const { origin, pathname } = new URL(config().GITHUB_API_URL);
  return pathname === "/" ? origin.replace("//api.", "//") : origin;
}
