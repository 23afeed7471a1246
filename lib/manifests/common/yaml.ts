import { loadYaml } from "@/lib/utils/load-yaml";
import { brokenFile, MANIFEST_LIMITS, spendOn, type ManifestFile } from "../manifest";
import { isFields, oncePerFile } from "./values";

export const isNull = (text: string) => ["", "null", "~"].includes(text);

/** The file's documents, without those that are no map. */
export const parseYaml = oncePerFile((file) => {
  spendOn(file, /[\n,[{\\]|[-?] |''/g);
  const broken = (cause: string, line?: number) => brokenFile(file, cause, line);
  return loadYaml(file.text, { limits: MANIFEST_LIMITS, broken }).filter(isFields);
});

/** The documents of a file that must hold maps, unless all of it is commented out. */
export function documentsOf(file: ManifestFile) {
  const documents = parseYaml(file);
  if (documents.length === 0 && /^(?!---)[ \t]*[^#\s]/m.test(file.text))
    throw brokenFile(file, "The YAML must be a map of keys and values.", 1);
  return documents;
}
