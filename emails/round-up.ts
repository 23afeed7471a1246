import { htmlEscape } from "escape-goat";
import type { RoundUp } from "@/lib/channels/content";
import { renderPostBody, type Styles } from "@/lib/markdown";

function item({ tag, title, url, bump }: RoundUp[number]["releases"][number]) {
  const words = [bump === "major" && "major release", title !== tag && title].filter(Boolean);
  return htmlEscape`<li><a href="${url}">${tag}</a>${words.length ? ` – ${words.join(", ")}` : ""}</li>`;
}

/** What the projects shipped, as HTML and as text. Each is rendered alone, so that no number of them is too many. */
export function renderRoundUp(roundUp: RoundUp, styles?: Styles) {
  const sections = roundUp.map(({ name, url, releases, more }) => {
    const rest = more ? htmlEscape`<li><a href="${url}">and ${more} more</a></li>` : "";
    const html = `<h3>${htmlEscape(name)}</h3><ul>${releases.map(item).join("")}${rest}</ul>`;
    return renderPostBody(html, false, { styles });
  });
  return {
    html: sections.map(({ html }) => html).join(""),
    text: sections.map(({ text }) => text).join("\n\n"),
  };
}
