import { compose } from "./compose";
import { formats } from "./formats";
import { githubActions } from "./github-actions";
import { baseName, brokenFile, lineAt, type ManifestFile } from "./manifest";

/** Folders of other people's code, and of files that are only there to be tested on. */
const NOT_RUN =
  /(?:^|\/)(?:node_modules|bower_components|vendor|third[_-]party|site-packages|\.venv|\.yarn|\.git|testdata|(?:__|test[_-])?fixtures?(?:__)?)\//;

/** Whether a path in a repository is worth reading. */
export const isManifestPath = (path: string) =>
  !NOT_RUN.test(path) && formats.some((format) => format.isNamed(path));

const SEND_SBOM = "Send a CycloneDX or SPDX file in JSON instead.";

/** Refused by name, since some have the shape of a format that is read. */
const UNSUPPORTED: [name: RegExp, what: string, advice: string][] = [
  [/^bun\.lockb$/, "Bun's binary lockfile", "Run `bun install --save-text-lockfile`, and send bun.lock."],
  [/^deno\.(?:lock|jsonc?)$/, "Deno's format", SEND_SBOM],
  [/^(?:Gemfile|Gemfile\.lock|gems\.locked)$/, "Bundler's format", SEND_SBOM],
  [/^composer\.(?:json|lock)$/, "Composer's format", SEND_SBOM],
  [/^Pipfile(?:\.lock)?$/, "Pipenv's format", "Send the output of `pipenv requirements` instead."],
  [/^pdm\.lock$/, "PDM's lockfile", "Send the output of `pdm export` instead."],
  [/^go\.(?:work\.)?sum$/, "Go's list of checksums", "Send go.mod instead."],
  [/^pom\.xml$/, "Maven's format", SEND_SBOM],
  [/\.gradle(?:\.kts)?$|^gradle\.lockfile$/, "Gradle's format", SEND_SBOM],
  [/\.[cf]sproj$|^packages\.(?:lock\.json|config)$/, "NuGet's format", SEND_SBOM],
];

function checkText(file: ManifestFile) {
  const { text } = file;
  if (text.includes("\0")) throw brokenFile(file, "This is not UTF-8 text. Save the file as UTF-8.");
  if (/^\s*<(?:!doctype html|html|head|body)\b/i.test(text))
    throw brokenFile(file, "This is an HTML page, not the file itself. Download the raw file.");
  if (text.startsWith("version https://git-lfs."))
    throw brokenFile(file, "This is a Git LFS pointer, not the file itself.");
  const conflict = text.search(/^(?:<{7}|>{7})(?: |$)/m);
  if (conflict >= 0)
    throw brokenFile(file, "This is a merge conflict marker. Resolve the conflict.", lineAt(text, conflict));
}

export function identify(file: ManifestFile) {
  const [, what, advice] = UNSUPPORTED.find(([name]) => name.test(baseName(file.path))) ?? [];
  if (what) throw brokenFile(file, `${what} is not supported. ${advice}`);
  checkText(file);
  const format =
    formats.find((format) => format.isNamed(file.path)) ?? formats.find((format) => format.isShaped(file));
  // A workflow that has lost its folder may have any name, such as docker-compose.yml.
  if (format === compose && githubActions.isShaped(file)) return githubActions;
  if (format) return format;
  if (file.text.trim() === "") throw brokenFile(file, "The file is empty.");
  const titles = formats.map(({ title }) => title).join(", ");
  throw brokenFile(file, `This format is not supported. Shipbell reads: ${titles}.`);
}
