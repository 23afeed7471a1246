// Reading parsed data of which nothing is known. A value of the wrong kind reads as an empty one.
import { brokenFile, shown, type ManifestFile } from "../manifest";

export type Fields = Record<string, unknown>;

/** Without a prototype, so that `__proto__` and `constructor` are keys like any other. */
export const newFields = (): Fields => Object.create(null);

const NONE = Object.freeze(newFields());

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown) => (isFields(value) ? value : NONE);
export const entriesOf = (value: unknown) => Object.entries(fieldsOf(value));
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown) => (typeof value === "string" ? value : "");

/** Parses a file once, however many plug-ins look at it. */
export function oncePerFile<Parsed>(parse: (file: ManifestFile) => Parsed) {
  const parsed = new WeakMap<ManifestFile, Parsed>();
  return (file: ManifestFile) => {
    if (!parsed.has(file)) parsed.set(file, parse(file));
    return parsed.get(file)!;
  };
}

/** `known` is in words, such as "1 to 3". */
export function unknownVersion(file: ManifestFile, field: string, version: unknown, known: string) {
  const found =
    (typeof version === "string" && version) || typeof version === "number"
      ? `${field} ${shown(String(version))} is not supported`
      : `It has no ${field}`;
  return brokenFile(file, `${found}. Shipbell reads ${known}.`);
}
