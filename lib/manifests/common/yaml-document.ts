import { brokenFile, type ManifestFile } from "../manifest";
import { parseYaml } from "./yaml";

/** The documents of a file that must hold maps, unless all of it is commented out. */
export function documentsOf(file: ManifestFile) {
  const documents = parseYaml(file);
  if (documents.length === 0 && /^(?!---)[ \t]*[^#\s]/m.test(file.text))
    throw brokenFile(file, "The YAML must be a map of keys and values.", 1);
  return documents;
}
