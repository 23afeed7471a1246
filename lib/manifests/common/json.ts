import { printParseErrorCode, visit, type ParseErrorCode } from "jsonc-parser";
import { brokenFile, checkCount, MANIFEST_LIMITS, spend, tooLarge, type ManifestFile } from "../manifest";
import { isFields, newFields, oncePerFile, type Fields } from "./values";

const { depth } = MANIFEST_LIMITS;

const inWords = (code: ParseErrorCode) =>
  printParseErrorCode(code)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();

/** The library gathers these one at a time, at many times their size. */
function checkPadding(file: ManifestFile) {
  checkCount(file, /\\./g, "escapes");
  if (/(?<![ \t])[ \t]{10000}/.test(file.text)) throw tooLarge(file, "It has 10,000 spaces in a row.");
}

// JSON.parse gives no line for many errors, and cannot be stopped at a limit.
function parse(file: ManifestFile, relaxed: boolean) {
  checkPadding(file);
  if (file.text.trim() === "") throw brokenFile(file, "The file is empty.");
  const top: unknown[] = [];
  const parents: (Fields | unknown[])[] = [];
  let parent: Fields | unknown[] = top;
  let key = "";

  function add(value: unknown) {
    spend(file);
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  }
  function open(value: Fields | unknown[], line: number) {
    add(value);
    if (parents.push(parent) > depth) throw brokenFile(file, `Nest at most ${depth} levels deep.`, line + 1);
    parent = value;
  }
  const close = () => void (parent = parents.pop()!);

  visit(
    file.text,
    {
      onObjectBegin: (_offset, _length, line) => open(newFields(), line),
      onArrayBegin: (_offset, _length, line) => open([], line),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: add,
      onObjectEnd: close,
      onArrayEnd: close,
      onError(code, offset, _length, line) {
        const cause = offset < file.text.length ? inWords(code) : "it ends too soon";
        throw brokenFile(file, `This is not valid JSON: ${cause}.`, line + 1);
      },
    },
    { allowTrailingComma: relaxed, disallowComments: !relaxed },
  );
  if (!isFields(top[0])) throw brokenFile(file, "The JSON must be an object.", 1);
  return top[0];
}

export const parseJson = oncePerFile((file) => parse(file, false));

/** With comments and trailing commas. */
export const parseRelaxedJson = oncePerFile((file) => parse(file, true));

export const looksLikeJson = ({ text }: ManifestFile) => /^\s*\{/.test(text);
