/** Upstream's text as one line of at most `limit` characters, with nothing that a mail header would obey. */
export function oneLine(text: string, limit: number): string {
  const line = text
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    // `=?` opens an encoded word, which a mail client would decode into any text at all.
    .replaceAll("=?", "= ?")
    .trim();
  const characters = [...line.slice(0, 2 * limit + 1)];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : line;
}

/** GitHub allows 39 characters for an owner and 100 for a repository. */
export const showName = (name: string) => oneLine(name, 140);
export const showTag = (tag: string) => oneLine(tag, 100);
