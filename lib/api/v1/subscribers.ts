import { z } from "zod";
import { importPreview, previewImport } from "@/lib/newsletters/imports/preview-import";
import { importReaders, startReaderImport } from "@/lib/newsletters/imports/start-import";
import { uploadQuery } from "@/lib/newsletters/imports/upload";
import {
  exportImportReport,
  importReport,
  listReaderImports,
  readerImportDetail,
  readerImportView,
  removeReaderImport,
  viewReaderImport,
} from "@/lib/newsletters/imports/view-imports";
import { addReader, newReader, removeReader } from "@/lib/newsletters/readers/edit-readers";
import { exportReaders } from "@/lib/newsletters/readers/export-readers";
import {
  listReaders,
  readerCounts,
  readersQuery,
  readerView,
  viewReaderCounts,
} from "@/lib/newsletters/readers/list-readers";
import { pageOf } from "@/lib/platform/paging";
import type { Operation } from "../operations";
import { streamed } from "../streamed";
import { withUpload } from "../upload";
import { define, done } from "./define";

const tag = "Subscribers";
const path = "/api/v1/topics/{topicId}/subscribers";

const takesCsv = {
  method: "post",
  tag,
  takesFile: ["text/csv"],
  query: uploadQuery,
  description: "The body is a CSV file of up to 200 MB, or 4 MB on Vercel. The importer vouches for consent.",
  errors: ["too_large", "rate_limited"],
} satisfies Partial<Operation>;

const givesCsv = {
  method: "get",
  tag,
  givesFile: "text/csv",
  reply: z.string(),
} satisfies Partial<Operation>;

export const subscribersCalls = {
  list: define({
    method: "get",
    path,
    tag,
    summary: "List or search a topic's subscribers",
    query: readersQuery,
    reply: pageOf(readerView),
    run: (actor, { topicId }, input) => listReaders(actor, topicId, input),
  }),
  count: define({
    method: "get",
    path: `${path}/counts`,
    tag,
    summary: "Count them by status",
    reply: readerCounts,
    run: (actor, { topicId }) => viewReaderCounts(actor, topicId),
  }),
  add: define({
    method: "post",
    path,
    tag,
    summary: "Add a subscriber, vouching for their consent",
    body: newReader,
    reply: readerView,
    run: (actor, { topicId }, input) => addReader(actor, topicId, input),
  }),
  remove: define({
    method: "delete",
    path: `${path}/{readerId}`,
    tag,
    summary: "Remove a subscriber",
    description: "An unsubscribe stays in force.",
    reply: done,
    run: (actor, { topicId, readerId }) => removeReader(actor, topicId, readerId),
  }),
  export: define({
    ...givesCsv,
    path: `${path}/export`,
    summary: "Download the subscribers",
    errors: ["rate_limited"],
    run: async (actor, { topicId }) =>
      streamed(await exportReaders(actor, topicId), "csv", `subscribers-${topicId}`),
  }),
  import: define({
    ...takesCsv,
    path: `${path}/import`,
    summary: "Import a file, and answer with the report",
    reply: importReport,
    run: (actor, { topicId }, query, request) =>
      withUpload(request, query, async (upload) =>
        streamed(await importReaders(actor, topicId, upload), "json"),
      ),
  }),
  preview: define({
    ...takesCsv,
    path: `${path}/import/preview`,
    summary: "See how a file would be read",
    reply: importPreview,
    run: (actor, { topicId }, query, request) =>
      withUpload(request, query, (upload) => previewImport(actor, topicId, upload)),
  }),
  startImport: define({
    ...takesCsv,
    path: `${path}/imports`,
    summary: "Import a file in the background",
    reply: readerImportView,
    run: (actor, { topicId }, query, request) =>
      withUpload(request, query, (upload) => startReaderImport(actor, topicId, upload)),
  }),
  listImports: define({
    method: "get",
    path: `${path}/imports`,
    tag,
    summary: "List the newest three imports",
    reply: z.object({ items: z.array(readerImportDetail) }),
    run: (actor, { topicId }) => listReaderImports(actor, topicId),
  }),
  viewImport: define({
    method: "get",
    path: `${path}/imports/{readerImportId}`,
    tag,
    summary: "Read an import's progress",
    reply: readerImportDetail,
    run: (actor, { topicId, readerImportId }) => viewReaderImport(actor, topicId, readerImportId),
  }),
  removeImport: define({
    method: "delete",
    path: `${path}/imports/{readerImportId}`,
    tag,
    summary: "Stop an import, or drop its report",
    reply: done,
    run: (actor, { topicId, readerImportId }) => removeReaderImport(actor, topicId, readerImportId),
  }),
  report: define({
    ...givesCsv,
    path: `${path}/imports/{readerImportId}/report`,
    summary: "Download every row that an import did not add",
    run: async (actor, { topicId, readerImportId: id }) =>
      streamed(await exportImportReport(actor, topicId, id), "csv", `import-${id}`),
  }),
};
