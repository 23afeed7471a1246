import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { refusal } from "@/lib/errors";

export interface ManifestFile {
  /** With `/` between folders. It may be a bare name, and two files may share one. */
  path: string;
  /** Without a byte-order mark, and with `\n` between lines. */
  text: string;
  /** Its format's id, once that is known. */
  format?: string;
  /** How many more parts may be parsed. All the files of an upload share it, as all stay in memory. */
  allowance: { parts: number };
}

export interface Dependency {
  /** A source's id. */
  source: string;
  /** The real package, never an alias. */
  name: string;
  /** For a range, its lowest version or null. For an image, its tag. */
  version: string | null;
  /** As it was written, where the file does not pin one version. */
  range?: string;
  direct: boolean;
}

export interface Skipped {
  name: string;
  reason: string;
}

export type Row = Dependency | Skipped;

export interface Contents {
  rows: Row[];
  /** The manifests that this lockfile resolves. They add no row for a name that it lists or skips. */
  covers?: ManifestFile[];
  /** The name of a file that was not sent, without which `direct` is a guess. */
  lacks?: string;
}

export interface Format {
  /** The name of its folder. */
  id: string;
  title: string;
  /** Whether the path alone says that a file is of this format. */
  isNamed(path: string): boolean;
  /** Asked when no format knows the name. It looks at the text and does not parse, so a broken file still fits. */
  isShaped(file: ManifestFile): boolean;
  /** `upload` holds every file, this one too. */
  read(file: ManifestFile, upload: ManifestFile[]): Contents;
}

export const MANIFEST_LIMITS = {
  fileBytes: 64 * 2 ** 20,
  uploadBytes: 100 * 2 ** 20,
  files: 2000,
  dependencies: 100_000,
  /** Of a name, a version or a range. */
  characters: 256,
  depth: 100,
  /** Values, lines and the like, which cost up to 200 bytes each once parsed. A locked package has about 12. */
  parts: 1_500_000,
  /** Of JSON's escapes, and of lines, in one file. They are held only while it is parsed. */
  padding: 4_000_000,
  /** What a YAML file's aliases may add to it, when written out. */
  aliasCharacters: 5_000_000,
  mergedKeys: 100_000,
};

/** UTF-8, unless a byte-order mark says UTF-16, which is what `>` writes in Windows PowerShell. */
export const decode = (bytes: Uint8Array) => legacyHookDecode(bytes);

/** Someone else's text, fit to store and show: short, on one line, and without a URL's credentials or query. */
export const shown = (text: string) =>
  text
    .slice(0, 10_000)
    .replace(/(?<=:\/\/)(?:(?!:\/\/)\S)*@/g, "")
    .replace(/^[^\s/@:]+:[^\s/@]*@(?!sha\d+:)/, "")
    .slice(0, MANIFEST_LIMITS.characters)
    .replace(/(?<=:\/\/[^\s?]{0,256})\?\S*/g, "")
    .replace(/[\p{Cc}\p{Cs}]/gu, " ");

/** `cause` is a sentence. Pass what it quotes from the file through `shown`. */
export const brokenFile = ({ path }: { path: string }, cause: string, line?: number) =>
  refusal("file", `${shown(path)}${line ? `, line ${line}` : ""}: ${cause}`);

/** A lockfile has an entry for each package that it names. */
export const cutShort = (file: ManifestFile, missing: string) =>
  brokenFile(file, `It needs ${shown(missing)} but has no entry for it, so it may be cut short.`);

export const tooLarge = ({ path }: { path: string }, cause: string) =>
  refusal("file", `${shown(path)}: ${cause}`, "too_large");

/** Refuses a file with too many matches of a global pattern, before a parser holds them all in memory. */
export function checkCount(file: ManifestFile, pattern: RegExp, what: string) {
  const most = MANIFEST_LIMITS.padding;
  for (let count = 1; pattern.test(file.text); count++)
    if (count > most) throw tooLarge(file, `A file may have at most ${most.toLocaleString("en")} ${what}.`);
}

/** Working out a range's lowest version costs as much as this many parts. */
export const RANGE_PARTS = 10;

export function spend(file: ManifestFile, parts = 1) {
  if ((file.allowance.parts -= parts) >= 0) return;
  const most = MANIFEST_LIMITS.parts.toLocaleString("en");
  throw tooLarge(
    file,
    `An upload may hold at most ${most} values, lines and items. Send fewer or smaller files.`,
  );
}

/** Spends on each match of a global pattern, before a parser holds them all in memory. */
export function spendOn(file: ManifestFile, pattern: RegExp, parts = 1) {
  while (pattern.test(file.text)) spend(file, parts);
}

export function lineAt(text: string, offset: number) {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
