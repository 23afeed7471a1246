import { imageRow } from "../common/images";
import { WHY } from "../common/rows";
import { entriesOf, fieldsOf, listOf, textOf, type Fields } from "../common/values";
import { documentsOf, isNull } from "../common/yaml";
import type { Format, Row } from "../manifest";

const DOCKER = "docker://";
const COMMIT = /^[\da-f]{7,64}$/i;
const VERSION = /^v?\d+(?:\.\d+)*(?:[-+][\w.-]+)?$/i;
const COMMENTED_PIN = /@([\da-f]{7,64})["'} \t]*#(.*)/gi;

/** The version beside each commit, as in `# v4.2.1`, `# tag=v4.2.1` or `# pin@v4`. */
function commentedVersions(text: string) {
  const versions = new Map<string, string>();
  for (const [, commit, comment] of text.matchAll(COMMENTED_PIN)) {
    const version = comment!
      .split(/[\s=@,()/]/)
      .find((word) => VERSION.test(word) && /^v|^\d+\./i.test(word));
    if (version) versions.set(commit!, version);
  }
  return versions;
}

function actionRow(uses: string, versions: Map<string, string>): Row {
  if (uses.startsWith(DOCKER)) return imageRow(uses.slice(DOCKER.length));
  if (/^(?:\.\.?|\$)(?:\/|$)/.test(uses)) return { name: uses, reason: WHY.local };
  const [, name, ref = ""] = /^([\w.-]+\/[\w.-]+)(?:\/[^@]*)?@(\S+)$/.exec(uses) ?? [];
  if (!name) return { name: uses, reason: "It does not name a repository on GitHub and a version." };
  const version = COMMIT.test(ref) ? versions.get(ref) : VERSION.exec(ref)?.[0];
  return { source: "github", name, version: version ?? null, direct: true };
}

function usedBy({ jobs, runs }: Fields) {
  // An action's `runs` has steps as a job has.
  const holders = [...entriesOf(jobs).map(([, job]) => job), runs].map(fieldsOf);
  const steps = holders.flatMap((holder) => [holder, ...listOf(holder.steps).map(fieldsOf)]);
  const containers = holders.flatMap(({ container, services }) => [
    container,
    ...Object.values(fieldsOf(services)),
  ]);
  const image = textOf(fieldsOf(runs).image);
  return [
    ...steps.map(({ uses }) => textOf(uses).trim()),
    ...containers
      .map((container) => textOf(fieldsOf(container).image ?? container))
      .filter((name) => !isNull(name))
      .map((name) => (name.startsWith(DOCKER) ? name : DOCKER + name)),
    image.startsWith(DOCKER) ? image : "",
  ].filter(Boolean);
}

export const githubActions: Format = {
  id: "github-actions",
  title: "GitHub Actions",
  isNamed: (path) => /(?:^|\/)(?:\.github\/workflows\/[^/]+|action)\.ya?ml$/.test(path),
  isShaped: ({ text }) => /^ *(?:jobs|runs):/m.test(text) && /^[ \t-]+(?:runs-on|uses|using):/m.test(text),
  read(file) {
    const versions = commentedVersions(file.text);
    return {
      rows: documentsOf(file)
        .flatMap(usedBy)
        .map((uses) => actionRow(uses, versions)),
    };
  },
};
