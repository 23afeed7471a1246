import type { StackFilesView } from "@/lib/stacks/views/view-stack";
import { FoldedList } from "./long-list";

const FEW = 5;

export const FilesRead = ({ files, skipped }: StackFilesView) => (
  <div className="grid grid-cols-1 gap-3">
    <FoldedList
      label="Files read"
      items={files}
      show={({ path, kind }) => [path, kind]}
      open={files.length <= FEW}
    />
    <FoldedList
      label="Skipped"
      items={skipped}
      show={({ name, reason }) => [name, reason]}
      open={skipped.length <= FEW}
    />
  </div>
);
