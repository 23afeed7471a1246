import { paced } from "@/lib/platform/in-turn";
import { brokenFile } from "./file";
import { readOpml } from "./read-opml";
import { readYaml } from "./read-yaml";

/** The entries of a watch list or of OPML. */
export async function readFile(bytes: Uint8Array) {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) throw brokenFile("This is not UTF-8 text. Save the file as UTF-8.");
  const format = /^\s*</.test(text) ? ("opml" as const) : ("yaml" as const);
  const entries = format === "opml" ? await paced(() => readOpml(text.trimStart())) : await readYaml(text);
  if (entries.length === 0) throw brokenFile("The file lists no projects.");
  return { format, entries };
}
