import { FileText, Upload, X } from "lucide-react";
import { useId, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Draft } from "./use-draft";

/** Two folders may each have a package.json, so a name is not enough. */
const identityOf = ({ name, size, lastModified }: File) => `${name} ${size} ${lastModified}`;

const sizeOf = ({ size }: File) =>
  size < 2 ** 20 ? `${Math.ceil(size / 1024)} KB` : `${(size / 2 ** 20).toFixed(1)} MB`;

/** `refusal` is the error of the call that was to apply the files. */
export function DropZone({ draft, refusal }: { draft: Draft; refusal?: string }) {
  const { files, chooseFiles, error = refusal } = draft;
  const [id, input] = [useId(), useRef<HTMLInputElement>(null)];
  const [over, setOver] = useState(false);

  function add(given: FileList | null) {
    const all = [...files, ...(given ?? [])];
    chooseFiles([...new Map(all.map((file) => [identityOf(file), file])).values()]);
  }

  function remove(file: File) {
    chooseFiles(files.filter((each) => each !== file));
    input.current!.focus();
  }

  return (
    <div className="grid grid-cols-1 gap-2">
      <div
        className={`relative flex flex-col items-center gap-1 rounded-xl border border-dashed px-4 text-center transition-colors has-focus-visible:outline-2 ${files.length ? "py-4" : "py-10"} ${over ? "border-accent bg-accent-wash" : "border-edge hover:bg-wash/60"}`}
      >
        {files.length === 0 && <Upload className="mb-1 size-5 text-muted" />}
        <label htmlFor={id} className="font-medium text-ink">
          {files.length ? "Drop or choose more files" : "Drop files here, or choose them"}
        </label>
        <p id={`${id}-hint`} className="max-w-md text-small text-pretty text-muted">
          Lockfiles and manifests of npm, pnpm, Yarn, Bun, Python, Rust and Go. Dockerfiles, Compose files,
          workflows and SBOMs too.
        </p>
        <input
          ref={input}
          id={id}
          type="file"
          multiple
          title=""
          aria-invalid={!!error}
          aria-describedby={`${id}-hint`}
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onDragOver={(event) => event.preventDefault()}
          onDrop={(event) => {
            event.preventDefault();
            setOver(false);
            add(event.dataTransfer.files);
          }}
          onChange={({ target }) => {
            add(target.files);
            // So that the same file can be chosen again once it is mended.
            target.value = "";
          }}
          className="absolute inset-0 size-full cursor-pointer opacity-0 file:cursor-pointer"
        />
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {files.length > 0 && (
        <ul aria-label="Files chosen" className="flex max-h-40 flex-wrap gap-2 overflow-y-auto">
          {files.map((file) => (
            <li
              key={identityOf(file)}
              className="flex min-w-0 items-center gap-2 rounded-lg border pl-2.5 text-small"
            >
              <FileText className="text-muted" />
              <span className="truncate text-ink">{file.name}</span>
              <span className="shrink-0 text-muted">{sizeOf(file)}</span>
              <Button
                type="button"
                variant="quiet"
                size="icon"
                className="-outline-offset-2"
                aria-label={`Remove ${file.name}`}
                onClick={() => remove(file)}
              >
                <X />
              </Button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
