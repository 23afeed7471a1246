import { posix } from "node:path";
import { identify } from "./identify";
import { brokenFile, checkCount, decode, MANIFEST_LIMITS, tooLarge, type ManifestFile } from "./manifest";
import { merge } from "./merge";

export { isManifestPath } from "./identify";
export { MANIFEST_LIMITS, type Skipped } from "./manifest";

interface Upload {
  path: string;
  bytes: Uint8Array;
}

const LONGEST_PATH = 1000;

function checkLimits(uploads: Upload[]) {
  const { files, fileBytes, uploadBytes } = MANIFEST_LIMITS;
  let total = 0;
  for (const [index, upload] of uploads.entries()) {
    total += upload.bytes.length;
    if (index >= files) throw tooLarge(upload, `Send at most ${files.toLocaleString("en")} files at once.`);
    if (upload.bytes.length > fileBytes)
      throw tooLarge(upload, `A file may be at most ${fileBytes / 2 ** 20} MB.`);
    if (total > uploadBytes)
      throw tooLarge(upload, `The files may be at most ${uploadBytes / 2 ** 20} MB together.`);
    if (upload.path.length > LONGEST_PATH || /[\p{Cc}\p{Cs}]/u.test(upload.path))
      throw brokenFile(upload, `A path may have at most ${LONGEST_PATH} characters, all printable.`);
  }
}

/** What the files of one upload list together. Throws an AppError that names the first file at fault. */
export function readManifests(uploads: Upload[]) {
  checkLimits(uploads);
  const allowance = { parts: MANIFEST_LIMITS.parts };
  const known = uploads.map(({ path, bytes }) => {
    const file: ManifestFile = {
      path: posix.normalize(path.replaceAll("\\", "/") || "file"),
      text: decode(bytes),
      allowance,
    };
    checkCount(file, /\r\n?|\n/g, "lines");
    file.text = file.text.replace(/\r\n?/g, "\n");
    const format = identify(file);
    file.format = format.id;
    return { file, format };
  });
  const files = known.map(({ file }) => file);
  const read = known.map(({ file, format }) => ({ file, kind: format.title, ...format.read(file, files) }));
  return {
    ...merge(read),
    files: read.map(({ file, kind, lacks }) => ({ path: file.path, kind, ...(lacks && { lacks }) })),
  };
}
