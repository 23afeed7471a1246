import { z } from "zod";
import { importView } from "@/lib/following/imports/view-imports";
import { exportList } from "@/lib/watch-list/export-list";
import { MAX_FILE_BYTES } from "@/lib/watch-list/file";
import { importList } from "@/lib/watch-list/import-list";
import { fileQuery, type Upload } from "@/lib/watch-list/plan-import";
import { listPreview, previewList } from "@/lib/watch-list/preview-import";
import type { Operation } from "../operations";
import { streamed } from "../streamed";
import { readBytes, refuseForm } from "../upload";
import { define } from "./define";

const tag = "Following";
const path = "/api/v1/workspaces/{workspaceId}/watch-list";

const takesFile = {
  method: "post",
  tag,
  takesFile: ["application/yaml", "text/x-opml"],
  query: fileQuery,
  description: "The body is a watch list in YAML, or OPML, of up to 4 MB. Nothing is deleted.",
  errors: ["too_large", "rate_limited"],
} satisfies Partial<Operation>;

const uploadOf = (query: unknown, request: Request): Upload => ({
  query,
  read() {
    refuseForm(request);
    return readBytes(request, MAX_FILE_BYTES, "A file");
  },
});

export const watchListCalls = {
  export: define({
    method: "get",
    path,
    tag,
    summary: "Download the watch list, with its rules",
    givesFile: "application/yaml",
    reply: z.string(),
    errors: ["rate_limited"],
    run: async (actor, { workspaceId }) =>
      streamed([await exportList(actor, workspaceId)], "yaml", "watch-list"),
  }),
  import: define({
    ...takesFile,
    path,
    summary: "Import a watch list or OPML in the background",
    reply: importView,
    run: (actor, { workspaceId }, query, request) => importList(actor, workspaceId, uploadOf(query, request)),
  }),
  preview: define({
    ...takesFile,
    path: `${path}/preview`,
    summary: "See what a file would add and change",
    reply: listPreview,
    run: (actor, { workspaceId }, query, request) =>
      previewList(actor, workspaceId, uploadOf(query, request)),
  }),
};
