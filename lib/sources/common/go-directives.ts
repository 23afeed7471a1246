export interface Directive {
  verb: string;
  /** What follows the verb, without quotes. */
  text: string;
  /** The one on its line. */
  comment: string;
  /** The lines of comment just above it. */
  above: string[];
  line: number;
}

/** The directives of a go.mod, with one for each line of a block, and the line of a block that never ends. */
export function directivesOf(goMod: string) {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  let comments: string[] = [];
  for (const [index, written] of goMod.split("\n").entries()) {
    const before = written.split("//", 1)[0]!;
    const comment = written.slice(before.length + "//".length);
    const code = before.replace(/["`]/g, "").trim();
    const line = index + 1;
    if (code === "" && before !== written) {
      comments.push(comment);
      continue;
    }
    const above = comments;
    comments = [];
    if (code === "") continue;
    if (block) {
      if (code === ")") block = undefined;
      else directives.push({ verb: block.verb, text: code, comment, above, line });
      continue;
    }
    const verb = code.split(/[\s([]/, 1)[0]!;
    const text = code.slice(verb.length).trim();
    if (text === "(") block = { verb, line };
    else if (!/^\(\s*\)$/.test(text)) directives.push({ verb, text, comment, above, line });
  }
  return { directives, unclosed: block?.line };
}
