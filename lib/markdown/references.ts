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
    nodes.push(
      { type: "text", value: prose.slice(end, match.index) },
      h("a", { href: target(groups, place) }, groups.commit?.slice(0, 7) ?? match[0]),
    );
    end = match.index + match[0].length;
  }
  return [...nodes, { type: "text", value: prose.slice(end) }];
}

function target(
  { repository, issue, commit, user, bot, email, site }: Record<string, string>,
  place: Place,
): string {
  if (issue) return `${place.origin}/${repository ?? place.repository}/issues/${issue}`;
  if (commit) return `${place.origin}/${place.repository}/commit/${commit}`;
  if (user) return `${place.origin}/${bot ? "apps/" : ""}${user}`;
  return email ? `mailto:${email}` : `http://${site}`;
}

const emoji = new Map(Object.entries(nameToEmoji));

/** Turns `:tada:` into its emoji. */
export function withEmoji(prose: string): string {
  return prose.replace(/(?<!\w):([\w+-]{1,40}):/g, (code, name: string) => emoji.get(name) ?? code);
}
