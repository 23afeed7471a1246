import { useState } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { inMegabytes, useFilePreview } from "@/components/dashboard/use-file-preview";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Actions, Sheet } from "@/components/ui/dialog";
import { Field, FileField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Table, WideCell } from "@/components/ui/table";
import type { ImportPreview } from "@/lib/newsletters/imports/preview-import";
import { figure } from "@/lib/utils/figures";
import { InvalidRows } from "./import-card";

const USES: Record<string, string> = { email: "address", ignored: "left out" };

function Preview({
  preview: { columns, valid, left, invalid, firstValid, firstInvalid },
}: {
  preview: ImportPreview;
}) {
  return (
    <>
      <p role="status">
        <strong>{figure(valid)} to import</strong>
        {left > 0 && ` · ${figure(left)} marked as unsubscribed`}
        {invalid > 0 && ` · ${figure(invalid)} invalid`}
      </p>
      <ul aria-label="Columns" className="flex flex-wrap gap-1.5">
        {columns.map(({ heading, use, field }, at) => (
          <li key={at} className="flex max-w-full">
            <Badge tone={use === "ignored" ? "outline" : "neutral"}>
              {heading || `Column ${at + 1}`} → {field ? `{{${field}}}` : (USES[use] ?? "status")}
            </Badge>
          </li>
        ))}
      </ul>
      {valid > 0 && (
        <Table
          label="The first rows"
          head={
            <>
              <th>Row</th>
              <th>Subscriber</th>
            </>
          }
        >
          {firstValid.map(({ row, email, fields }) => (
            <tr key={row}>
              <td className="whitespace-nowrap text-muted tabular-nums">{row}</td>
              <WideCell>
                <strong className="mr-1">{email}</strong> {fields.name}
              </WideCell>
            </tr>
          ))}
        </Table>
      )}
      <InvalidRows rows={firstInvalid} total={invalid} />
    </>
  );
}

export function ImportSheet({ api, maxBytes, onClose }: { api: string; maxBytes: number; onClose(): void }) {
  const { call, pending } = useCall();
  const [{ file, column }, choose] = useState<{ file?: File; column?: string }>({});
  const query = column ? `?${new URLSearchParams({ column })}` : "";
  const { preview, problem, reading } = useFilePreview<ImportPreview>(
    `${api}/import/preview${query}`,
    file,
    maxBytes,
  );
  const busy = pending || reading;
  const start = async () => (await call("POST", `${api}/imports${query}`, file)) && onClose();
  const errorFor = (field: string) => (problem?.field === field ? problem.message : undefined);
  return (
    <Sheet
      title="Import subscribers"
      description="You see how the file is read before anyone is added."
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4">
        <FileField
          label="CSV file"
          accept=".csv,.tsv,.txt"
          hint={`Up to ${inMegabytes(maxBytes)}. Further columns become personal fields.`}
          error={errorFor("file")}
          onChange={({ target }) => choose({ file: target.files?.[0] })}
        />
        {(errorFor("column") || column !== undefined) && (
          <Field
            label="Column with the addresses"
            type="number"
            min={1}
            error={errorFor("column")}
            onChange={({ target }) => choose({ file, column: target.value })}
          />
        )}
        {preview && <Preview preview={preview} />}
        {busy && <Progress label="Reading the file" value={0} max={null} />}
        {preview && (
          <Notice>
            By importing you vouch that these people agreed. Anyone who unsubscribed, bounced or complained
            stays out.
          </Notice>
        )}
        <Actions onCancel={onClose}>
          <Button disabled={!preview || preview.valid + preview.left === 0 || busy} onClick={start}>
            Start import
          </Button>
        </Actions>
      </div>
    </Sheet>
  );
}
