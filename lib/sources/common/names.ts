/** Without what clings to a name that was copied from a page or a chat. */
export const tidyPasted = (pasted: string) =>
  pasted
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^[<"'`]|[>"'`]$/g, "");

/** A tag as part of a link. */
export const inPath = (tag: string) => tag.split("/").map(encodeURIComponent).join("/");

interface Naming {
  id: string;
  /** The type in its package URLs. */
  purl: string;
  /** Each matches a link from its host on, and captures the name. */
  links: RegExp[];
  /** Captures a valid name, which a version may follow. */
  name: RegExp;
}

const LONGEST = 200;

/** Reads `id:name`, a package URL, or a link to any of a package's pages. */
export function nameReader({ id, purl, links, name }: Naming) {
  const forms = [new RegExp(`^pkg:${purl}/([^?#]+)`, "i"), new RegExp(`^${id}:\\s*(.+)`, "i"), ...links];
  return (pasted: string) => {
    const text = tidyPasted(pasted).replace(/^(?:https?:\/\/)?(?:www\.)?/i, "");
    const given = forms.map((form) => form.exec(text)?.[1]).find(Boolean);
    const found = given && name.exec(given)?.[1];
    return found && found.length <= LONGEST ? found : null;
  };
}
