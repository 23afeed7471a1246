import { z } from "zod";
import { refusal } from "@/lib/errors";
import { brokenFile, decode } from "@/lib/manifests/manifest";
import type { Stack } from "@/lib/platform/db";
import { readFiles, type StackFile } from "./read-files";
import { refuseIfEmpty } from "./sync-stack";

export const uploadQuery = z.object({
  filename: z
    .string()
    .optional()
    .describe("Where the body is one file. Without it, the content tells the format."),
});

/** Reads the request's body. A use case calls it only once it has checked the caller. */
export type Upload = () => Promise<{ files: StackFile[]; settings?: unknown }>;

export function refuseIfKept({ repository }: Stack) {
  if (!repository) return;
  throw refusal(
    "file",
    `This stack keeps to the GitHub repository ${repository}. Disconnect that in its settings to send files.`,
  );
}

/** Their tools end them with a line break, and they often still read when cut short. */
const ENDS_ITS_LINE = /(?:^|\/)(?:(?:yarn|Cargo|uv|poetry)\.lock|pnpm-lock\.yaml)$/;

/** A step that fails can leave a file empty or cut short, which would remove what it listed. */
function refuseIfPartial(file: StackFile) {
  const text = decode(file.bytes);
  if (!text.trim()) throw brokenFile(file, "The file is empty. If it is meant to be, leave it out.");
  if (ENDS_ITS_LINE.test(file.path) && !text.endsWith("\n"))
    throw brokenFile(file, "The file seems cut short, as its last line has no line break.");
}

/** Files that are to take the place of a stack's. */
export async function readReplacement(upload: Upload) {
  const { files } = await upload();
  files.forEach(refuseIfPartial);
  const read = await readFiles(files);
  refuseIfEmpty(read);
  return read;
}
