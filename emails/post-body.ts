import type { Issue } from "@/lib/channels/content";
import { renderPostBody, type Styles } from "@/lib/markdown";
import { markOf, newMarks, placeInHtml, placeInText, replaceFields, ROUND_UP } from "./fields";
import { renderRoundUp } from "./round-up";

/** A post's title and body, with a mark for each personal field. With `asWritten`, its owner's HTML is not sanitised. */
export function markedBody(post: Issue, { styles, asWritten }: { styles?: Styles; asWritten: boolean }) {
  const marks = newMarks();
  const blockMark = markOf(marks, { name: ROUND_UP, fallback: "" });
  const mark = (source: string) =>
    replaceFields(source, post.format, (field) =>
      field.name === ROUND_UP ? blockMark : markOf(marks, field),
    );

  const source = mark(post.content);
  const isMarkdown = post.format === "markdown";
  const isPlaceholder = (address: string) => address.startsWith(marks.prefix);
  const safe = renderPostBody(source, isMarkdown, { styles, isPlaceholder });
  const html = placeInHtml(marks, asWritten && !isMarkdown ? source : safe.html);

  // It goes in last, so that nothing upstream wrote is read as Markdown or as a field.
  const block = renderRoundUp(post.roundUp ?? [], styles);
  const asText = placeInHtml(marks, blockMark);
  const inItsParagraph = new RegExp(`<p( style="[^"<>]*")?>${asText}</p>|${asText}`, "g");
  return {
    marks,
    title: mark(post.title),
    html: html.replace(inItsParagraph, () => block.html),
    text: placeInText(marks, safe.text).replaceAll(blockMark, () => block.text),
  };
}
