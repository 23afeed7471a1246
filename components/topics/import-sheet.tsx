import { useRef, useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { useCall } from "@/components/dashboard/use-call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Actions, Sheet } from "@/components/ui/dialog";
import { Field, FileField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Table, WideCell } from "@/components/ui/table";
import type { FieldError } from "@/lib/errors";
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
  const [chosen, setChosen] = useState<{ file?: File; column?: string }>({});
  const [read, setRead] = useState<{ preview?: ImportPreview; problem?: FieldError }>();
  const request = useRef<AbortController>(null);
  const limit = `${maxBytes / 2 ** 20} MB`;
  const queryOf = (column?: string) => (column ? `?${new URLSearchParams({ column })}` : "");

  async function choose(file?: File, column?: string) {
    request.current?.abort();
    const { signal } = (request.current = new AbortController());
    setChosen({ file, column });
    setRead(undefined);
    if (!file) return;
    if (file.size > maxBytes)
      return setRead({
        problem: {
          field: "file",
          message: `A file may have at most ${limit}. Split it, and import the parts in turn.`,
        },
      });
    const answer = await callApi<ImportPreview>(
      "POST",
      `${api}/import/preview${queryOf(column)}`,
      file,
      signal,
    );
    if (signal.aborted) return;
    setRead(
      answer.ok
        ? { preview: answer.data }
        : { problem: answer.details[0] ?? { field: "file", message: answer.error } },
    );
  }

  async function start() {
    if (await call("POST", `${api}/imports${queryOf(chosen.column)}`, chosen.file)) onClose();
  }

  const { preview, problem } = read ?? {};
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
          hint={`Up to ${limit}. Further columns become personal fields.`}
          error={errorFor("file")}
          onChange={({ target }) => choose(target.files?.[0])}
        />
        {(errorFor("column") || chosen.column !== undefined) && (
          <Field
            label="Column with the addresses"
            type="number"
            min={1}
            error={errorFor("column")}
            onChange={({ target }) => choose(chosen.file, target.value)}
          />
        )}
        {preview && <Preview preview={preview} />}
        {((chosen.file && !read) || pending) && <Progress label="Reading the file" value={0} max={null} />}
        {preview && (
          <Notice>
            By importing you vouch that these people agreed. Anyone who unsubscribed, bounced or complained
            stays out.
          </Notice>
        )}
        <Actions onCancel={onClose}>
          <Button disabled={!preview || preview.valid + preview.left === 0 || pending} onClick={start}>
            Start import
          </Button>
        </Actions>
      </div>
    </Sheet>
  );
}
