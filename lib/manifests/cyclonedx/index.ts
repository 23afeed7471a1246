import { looksLikeJson, parseJson } from "../common/json";
import type { Component } from "../common/package-urls";
import { foundInManifest, sbomRows } from "../common/sbom";
import { fieldsOf, listOf, textOf, unknownVersion, type Fields } from "../common/values";
import { brokenFile, type Format, type ManifestFile } from "../manifest";

const isXml = ({ text }: ManifestFile) => /^\s*</.test(text) && text.includes("cyclonedx.org/schema/bom");

function componentsIn(parent: Fields, found: Fields[] = []) {
  for (const component of listOf(parent.components).map(fieldsOf)) {
    found.push(component);
    componentsIn(component, found);
  }
  return found;
}

const idOf = (component: Fields) => textOf(component["bom-ref"] ?? component.purl);

/** Its `scope` says whether it runs, which is true of most indirect packages too. */
function componentOf(component: Fields): Component {
  const { purl, name, version, properties } = component;
  const said = new Map(
    listOf(properties)
      .map(fieldsOf)
      .map(({ name, value }) => [name, textOf(value)]),
  );
  const indirect = said.get("cdx:go:indirect");
  return {
    id: idOf(component),
    purl: textOf(purl),
    name: textOf(name),
    version: textOf(version),
    isOwn: said.get("cdx:npm:package:private") === "true",
    direct: indirect ? indirect === "false" : foundInManifest(said.get("syft:location:0:path") ?? ""),
  };
}

export const cyclonedx: Format = {
  id: "cyclonedx",
  title: "CycloneDX JSON",
  isNamed: (path) => /\.(?:cdx|cyclonedx)\.json$/i.test(path),
  isShaped: (file) => isXml(file) || (looksLikeJson(file) && /"bomFormat"\s*:/.test(file.text)),
  read(file) {
    if (isXml(file)) throw brokenFile(file, "CycloneDX in XML is not supported. Export it as JSON.");
    const bom = parseJson(file);
    if (!/^1\.\d+$/.test(textOf(bom.specVersion)))
      throw unknownVersion(file, "specVersion", bom.specVersion, "1.x");
    const project = fieldsOf(fieldsOf(bom.metadata).component);
    const rows = sbomRows({
      roots: componentsIn(project, [project]).map(idOf),
      components: componentsIn(bom)
        .filter(({ type, purl }) => purl || type !== "file")
        .map(componentOf),
      edges: listOf(bom.dependencies)
        .map(fieldsOf)
        .flatMap(({ ref, dependsOn }) =>
          listOf(dependsOn).map((to): [string, string] => [textOf(ref), textOf(to)]),
        ),
    });
    return { rows };
  },
};
