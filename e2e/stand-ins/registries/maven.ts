// https://maven.apache.org/repositories/layout.html. A version that is taken down just goes.
import type { Vendor } from "./registry";

const XML = '<?xml version="1.0" encoding="UTF-8"?>';

const licencesOf = (name?: string) =>
  name ? `<licenses><license><name>${name}</name></license></licenses>` : "";

export const maven: Vendor = {
  settings: (origin) => ({ MAVEN_URL: `${origin}/maven2` }),
  keyOf: (name) => name.replace(/^[^:]+:/, (group) => group.replace(/[.:]/g, "/")),
  routes: [
    {
      kind: "list",
      path: /^\/maven2\/(.+)\/maven-metadata\.xml$/,
      type: "text/xml",
      render({ name, versions }) {
        const [group, artifact] = name.split(":");
        const listed = versions.flatMap(({ number, withdrawn }) =>
          withdrawn ? [] : `<version>${number}</version>`,
        );
        return `${XML}<metadata><groupId>${group}</groupId><artifactId>${artifact}</artifactId>
          <versioning><versions>${listed.join("\n")}</versions></versioning></metadata>`;
      },
    },
    {
      kind: "details",
      path: /^\/maven2\/(.+)\/([^/]+)\/[^/]+-\2\.pom$/,
      type: "text/xml",
      render: ({ about, versions }, { part }) => `${XML}<project xmlns="http://maven.apache.org/POM/4.0.0">
        <version>${part}</version><description>${about.description ?? ""}</description>
        ${licencesOf(versions.find(({ number }) => number === part)?.licence)}
        ${about.repository ? `<scm><connection>scm:git:${about.repository}.git</connection></scm>` : ""}</project>`,
    },
  ],
};
