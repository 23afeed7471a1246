import { z } from "zod";
import { refusal } from "@/lib/errors";
import { brokenFile } from "@/lib/manifests/manifest";
import type { Stack } from "@/lib/platform/db";
import { readFiles, type StackFile } from "../read-files";
import { refuseIfEmpty } from "../sync-stack";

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

const isBlank = ({ bytes }: StackFile) => bytes.length < 1024 && !new TextDecoder().decode(bytes).trim();

/** Files that are to replace a stack's. A step that fails often leaves an empty one, which would remove all that it listed. */
export async function readReplacement(upload: Upload) {
  const { files } = await upload();
  const blank = files.find(isBlank);
  if (blank) throw brokenFile(blank, "The file is empty. If it is meant to be, leave it out.");
  const read = readFiles(files);
  refuseIfEmpty(read);
  return read;
}
