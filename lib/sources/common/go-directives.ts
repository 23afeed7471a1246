export interface Directive {
  verb: string;
  /** What follows the verb, without quotes. */
  text: string;
  comment: string;
  line: number;
}

/** The directives of a go.mod, with one for each line of a block, and the line of a block that never ends. */
export function directivesOf(goMod: string) {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [index, written] of goMod.split("\n").entries()) {
    const [before = "", comment = ""] = written.split("//", 2);
    const code = before.replace(/["`]/g, "").trim();
    const line = index + 1;
    if (code === "") continue;
    if (block) {
      if (code === ")") block = undefined;
      else directives.push({ verb: block.verb, text: code, comment, line });
      continue;
    }
    const verb = code.split(/[\s([]/, 1)[0]!;
    const text = code.slice(verb.length).trim();
    if (text === "(") block = { verb, line };
    else if (!/^\(\s*\)$/.test(text)) directives.push({ verb, text, comment, line });
  }
  return { directives, unclosed: block?.line };
}
