import { upstreamText } from "../upstream-text";

const FORGE =
  /\b(?:github\.com[/:](?!sponsors\/|orgs\/|users\/)|(?:gitlab\.com|codeberg\.org)[/:])[^/]+\/[^/]/i;

/**
 * A package's repository, among the links that its publisher gave as its code's and those given as anything else.
 * A homepage or a bug tracker counts only where it is on a known host of repositories.
 */
export function pickRepository(code: unknown[], others: unknown[] = []) {
  const texts = (links: unknown[]) => links.flatMap((link) => upstreamText(2000).safeParse(link).data || []);
  const url = texts([...code, ...others]).find((link) => FORGE.test(link)) ?? texts(code)[0];
  return url ? { url } : undefined;
}
