import { looksLikeJson, parseJson } from "../common/json";
import { foundInManifest, sbomRows } from "../common/sbom";
import { fieldsOf, listOf, textOf, unknownVersion, type Fields } from "../common/values";
import { brokenFile, type Format, type ManifestFile } from "../manifest";

const isVersion3 = ({ text }: ManifestFile) => /"@context"[\s:["]+https:\/\/spdx\.org\/rdf\/3/.test(text);
const isOtherSyntax = ({ text }: ManifestFile) =>
  /^spdxVersion: /im.test(text) || (/^\s*</.test(text) && /<spdxVersion>|spdx\.org\/rdf/.test(text));

function componentOf({ SPDXID, name, versionInfo, externalRefs, sourceInfo }: Fields) {
  const reference = listOf(externalRefs)
    .map(fieldsOf)
    .find(({ referenceType }) => referenceType === "purl");
  const purl = textOf(reference?.referenceLocator);
  const direct = foundInManifest(textOf(sourceInfo));
  return { id: textOf(SPDXID), purl, name: textOf(name), version: textOf(versionInfo), direct };
}

/** The pairs in a relationship, whichever way round it is written. */
function related({ relationships }: Fields, forwards: string, backwards: RegExp) {
  return listOf(relationships)
    .map(fieldsOf)
    .flatMap(({ relationshipType: type, spdxElementId, relatedSpdxElement }): [string, string][] => {
      const [from, to] = [textOf(spdxElementId), textOf(relatedSpdxElement)];
      if (type === forwards) return [[from, to]];
      return backwards.test(textOf(type)) ? [[to, from]] : [];
    });
}

export const spdx: Format = {
  id: "spdx",
  title: "SPDX JSON",
  isNamed: (path) => /\.spdx\.json$/i.test(path),
  isShaped: (file) =>
    looksLikeJson(file) ? /"spdxVersion"\s*:/.test(file.text) || isVersion3(file) : isOtherSyntax(file),
  read(file) {
    if (isVersion3(file)) throw brokenFile(file, "SPDX 3 is not supported. Export it as SPDX 2.3 in JSON.");
    if (isOtherSyntax(file))
      throw brokenFile(file, "SPDX in XML, YAML or tags and values is not supported. Export it as JSON.");
    const top = parseJson(file);
    // GitHub's API wraps the document.
    const document = fieldsOf(top.sbom ?? top);
    if (!/^SPDX-2\.\d/.test(textOf(document.spdxVersion)))
      throw unknownVersion(file, "spdxVersion", document.spdxVersion, "SPDX-2.x");

    const components = listOf(document.packages).map(fieldsOf).map(componentOf);
    const described = new Set([
      ...listOf(document.documentDescribes).map(textOf),
      ...related(document, "DESCRIBES", /^DESCRIBED_BY$/).map(([, id]) => id),
    ]);
    // Some tools have the document describe every package.
    const isFlat = components.length > 1 && components.every(({ id }) => described.has(id));
    const roots = isFlat ? [] : [...described];
    // npm writes a peer as a prerequisite.
    const edges = related(document, "DEPENDS_ON", /DEPENDENCY_OF$|^PREREQUISITE_FOR$/);
    // GitHub has the repository depend on every package, direct or not.
    const isFromGitHub = listOf(fieldsOf(document.creationInfo).creators).some((creator) =>
      textOf(creator).includes("GitHub.com-Dependency-Graph"),
    );
    const asked = new Set(edges.filter(([from]) => described.has(from)).map(([, to]) => to));
    const saysNothing = isFromGitHub && components.every(({ id }) => described.has(id) || asked.has(id));
    return {
      rows: sbomRows({
        components,
        roots,
        edges: saysNothing ? edges.filter(([from]) => !described.has(from)) : edges,
      }),
    };
  },
};
