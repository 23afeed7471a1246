// Every scalar is text, so 1.10 stays "1.10", and an empty value is "".
import {
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  FAILSAFE_SCHEMA,
  loadAll,
  mergeTag,
  YAMLException,
} from "js-yaml";
import { brokenFile, checkCount, MANIFEST_LIMITS, shown, type ManifestFile } from "../manifest";
import { isFields, newFields, oncePerFile, type Fields } from "./values";

const { depth: maxDepth, yamlParts, aliasCharacters } = MANIFEST_LIMITS;

const anyTag = { matchByTagPrefix: true, identify: () => false };
const mapping = {
  ...anyTag,
  create: newFields,
  addPair(fields: Fields, key: unknown, value: unknown) {
    // A template's `{{ name }}` reads as a map whose key is a map.
    if (typeof key === "string") fields[key] = value;
    return "";
  },
  has: (fields: Fields, key: unknown) => typeof key === "string" && key in fields,
  keys: Object.keys,
  get: (fields: Fields, key: unknown) => fields[key as string],
};

// Tags such as Compose's `!override` are passed over.
const schema = FAILSAFE_SCHEMA.withTags(
  mergeTag,
  defineMappingTag("tag:yaml.org,2002:map", { ...mapping, matchByTagPrefix: false }),
  defineMappingTag("", mapping),
  defineScalarTag("", { ...anyTag, resolve: (text) => text }),
  defineSequenceTag<unknown[]>("", {
    ...anyTag,
    create: () => [],
    addItem: (list, item) => void list.push(item),
  }),
);

/** An alias costs the parser nothing, but whoever walks the result pays for each use. */
function checkAliases(file: ManifestFile, documents: unknown[]) {
  let left = file.text.length + aliasCharacters;
  (function walk(value: unknown, depth: number) {
    left -= typeof value === "string" ? value.length + 1 : 1;
    if (left < 0 || depth > maxDepth) {
      const most = `${aliasCharacters.toLocaleString("en")} characters, ${maxDepth} levels deep`;
      throw brokenFile(file, `YAML aliases may stand for at most ${most}.`);
    }
    if (Array.isArray(value)) for (const item of value) walk(item, depth + 1);
    else if (isFields(value))
      for (const key in value) {
        left -= key.length;
        walk(value[key], depth + 1);
      }
  })(documents, 0);
}

function load(file: ManifestFile) {
  try {
    return loadAll(file.text, { schema, maxDepth, maxTotalMergeKeys: 100_000 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark && error.mark.line + 1;
    throw brokenFile(file, `This cannot be read as YAML: ${shown(error.reason)}.`, line);
  }
}

/** The file's documents, without those that are no map. */
export const parseYaml = oncePerFile((file) => {
  checkCount(file, /[\n,[{\\]|[-?] |''/g, yamlParts, "lines and items");
  const documents = load(file);
  if (/(?:^|[\s[{,])&\S/.test(file.text)) checkAliases(file, documents);
  return documents.filter(isFields);
});
