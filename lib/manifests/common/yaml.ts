// js-yaml 5 refuses a `]` or a quoted line that is indented too little, which GitHub and Compose accept. So this is 4.
import yaml from "js-yaml";
import { brokenFile, MANIFEST_LIMITS, spendOn, type ManifestFile } from "../manifest";
import { isFields, oncePerFile } from "./values";

const { depth: maxDepth, aliasCharacters } = MANIFEST_LIMITS;

// Every scalar is text, so 1.10 stays "1.10". Tags such as Compose's `!override` are passed over.
const schema = yaml.FAILSAFE_SCHEMA.extend({
  implicit: [new yaml.Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" })],
  explicit: (["scalar", "sequence", "mapping"] as const).map(
    (kind) => new yaml.Type("", { kind, multi: true }),
  ),
});

export const isNull = (text: string) => ["", "null", "~"].includes(text);

/** An alias costs the parser little, but whoever walks the result pays for each use. */
function aliasCounter(file: ManifestFile): yaml.LoadOptions["listener"] {
  let left = aliasCharacters;
  function walk(value: unknown, depth: number) {
    left -= typeof value === "string" ? value.length + 1 : 1;
    if (left < 0 || depth > maxDepth) {
      const most = `${aliasCharacters.toLocaleString("en")} characters, ${maxDepth} levels deep`;
      throw brokenFile(file, `YAML aliases may stand for at most ${most}.`);
    }
    if (Array.isArray(value)) for (const item of value) walk(item, depth + 1);
    else if (isFields(value)) for (const pair of Object.entries(value)) walk(pair, depth);
  }
  let isLeaf = false;
  return (event, { kind, result }) => {
    // Only an alias has a value but no kind.
    if (event === "close" && isLeaf && !kind && result) walk(result, 0);
    isLeaf = event === "open";
  };
}

function load(file: ManifestFile) {
  const options = { schema, maxDepth, maxTotalMergeKeys: 100_000, listener: aliasCounter(file) };
  try {
    return yaml.loadAll(file.text, null, options);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const line = error.mark && error.mark.line + 1;
    // A password that starts with `*` or `!` reads as an alias or a tag, which the reason would quote.
    const cause = error.reason.replace(/(?: "| !<|: )[^]*/, "");
    throw brokenFile(file, `This cannot be read as YAML: ${cause}.`, line);
  }
}

/** The file's documents, without those that are no map. */
export const parseYaml = oncePerFile((file) => {
  spendOn(file, /[\n,[{\\]|[-?] |''/g);
  return load(file).filter(isFields);
});

/** The documents of a file that must hold maps, unless all of it is commented out. */
export function documentsOf(file: ManifestFile) {
  const documents = parseYaml(file);
  if (documents.length === 0 && /^(?!---)[ \t]*[^#\s]/m.test(file.text))
    throw brokenFile(file, "The YAML must be a map of keys and values.", 1);
  return documents;
}
