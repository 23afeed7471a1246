import { Notice } from "@/components/ui/notice";
import { groupBy } from "@/lib/utils/group-by";

const NAMED = 10;

const nameOf = (path: string) => path.split("/").at(-1)!;

/** Files that the last sync read and this one would not. A browser sends no folders, so they are counted by name. */
export function LeftOut({ before, given }: { before: string[]; given: string[] }) {
  const sent = groupBy(given, nameOf);
  const missing = [...groupBy(before, nameOf)].flatMap(([name, paths]) => {
    const lacking = paths.length - (sent.get(name)?.length ?? 0);
    if (lacking <= 0) return [];
    return lacking === paths.length ? paths : `${lacking} of the ${paths.length} named ${name}`;
  });
  if (missing.length === 0) return null;
  return (
    <Notice tone="warning">
      <strong>Left out since the last sync:</strong> {missing.slice(0, NAMED).join(", ")}
      {missing.length > NAMED && ", and more"}. Add these too, or what only they list is removed.
    </Notice>
  );
}
