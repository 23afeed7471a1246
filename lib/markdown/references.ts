import { nameToEmoji } from "gemoji";
import type { ElementContent } from "hast";
import { h } from "hastscript";
import type { Place } from "./links";

const OWNER = String.raw`[a-z\d][a-z\d-]{0,38}`;
const REPOSITORY = String.raw`${OWNER}/[\w.-]{1,100}`;
const REFERENCE = new RegExp(
  String.raw`(?<![\w/@.=&-])(?:` +
    [
      String.raw`(?:(?<repository>${REPOSITORY})?#|GH-)(?<issue>[1-9]\d{0,8})\b`,
      String.raw`!(?<merge>[1-9]\d{0,8})\b`,
      String.raw`(?<commit>[\da-f]{40})\b`,
      // Not the scope of a package, as in `@types/node`.
      String.raw`@(?<user>${OWNER})(?![\w/-])(?<bot>\[bot\])?`,
      String.raw`(?<email>[\w.+-]{1,64}@[a-z][\w.-]{0,100}\.[a-z]{2,24})\b`,
      String.raw`(?<site>www\.[\w-]{1,63}\.[\w./?=&%#~+-]{0,500}[\w/])`,
    ].join("|") +
    ")",
  "gi",
);

/** Splits prose into text and the links that GitHub makes of `#123`, `@user`, commit ids and bare addresses. */
export function linkReferences(prose: string, place: Place): ElementContent[] {
  const nodes: ElementContent[] = [];
  let end = 0;
  for (const match of prose.matchAll(REFERENCE)) {
    const groups = match.groups ?? {};
    const href = target(groups, place);
    if (!href) continue;
    nodes.push(
      { type: "text", value: prose.slice(end, match.index) },
      h("a", { href }, groups.commit?.slice(0, 7) ?? match[0]),
    );
    end = match.index + match[0].length;
  }
  return [...nodes, { type: "text", value: prose.slice(end) }];
}

function target(
  { repository, issue, merge, commit, user, bot, email, site }: Record<string, string>,
  place: Place,
): string | null {
  if (email || site) return email ? `mailto:${email}` : `http://${site}`;
  if (place.pages === null) return null;
  if (user) return `${place.origin}/${bot ? "apps/" : ""}${user}`;
  const pages = `${place.origin}/${repository ?? place.repository}${place.pages}`;
  // Only GitLab numbers its merge requests apart from its issues.
  if (merge) return place.pages ? `${pages}/merge_requests/${merge}` : null;
  return issue ? `${pages}/issues/${issue}` : `${pages}/commit/${commit}`;
}

const emoji = new Map(Object.entries(nameToEmoji));

/** Turns `:tada:` into its emoji. */
export function withEmoji(prose: string): string {
  return prose.replace(/(?<!\w):([\w+-]{1,40}):/g, (code, name: string) => emoji.get(name) ?? code);
}
