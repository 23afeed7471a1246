import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { afterPause } from "@/components/dashboard/after-pause";
import { callApi } from "@/components/dashboard/call-api";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { RelativeTime } from "@/components/ui/relative-time";
import type { SearchView } from "@/lib/stacks/brief/seek-notes";
import { figure } from "@/lib/utils/figures";

const ASK_AFTER = { wanted: 0, working: 700, rateLimit: 10_000, outage: 10_000, refused: 30_000 };

const WAITS = {
  rateLimit: "The rate limit of the repository's host is reached.",
  outage: "The repository's host is not answering.",
};

interface SearchProps {
  api: string;
  from: string;
  to: string;
  search: SearchView;
}

/** Asks for the notes that are missing, and has the page read again whenever that ends or starts to wait. */
function useSearch({ api, from, to, search }: SearchProps) {
  const [router, name] = [useRouter(), useSearchParams().get("package")];
  const [current, setCurrent] = useState<SearchView & { refusal?: string }>(search);
  useEffect(() => {
    if (current.state === "done") return;
    return afterPause(ASK_AFTER[current.refusal ? "refused" : current.state], async (signal) => {
      const answer = await callApi<SearchView>(
        "POST",
        `${api}/brief/notes`,
        { package: name, from, to },
        signal,
      );
      if (signal.aborted) return;
      setCurrent(answer.ok ? answer.data : { ...current, refusal: answer.error });
      if (answer.ok && ![current.state, "working"].includes(answer.data.state)) router.refresh();
    });
  }, [api, name, from, to, router, current]);
  return current;
}

export function Search(props: SearchProps) {
  const { state, until, settled, total, refusal } = useSearch(props);
  if (props.search.state === "done") return null;
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="flex flex-wrap justify-between gap-x-3 text-small tabular-nums">
        <strong>
          Reading release notes: {figure(settled)} of {figure(total)}
        </strong>
        <span className="text-muted">The brief is incomplete until then.</span>
      </p>
      <Progress
        label="Reading release notes"
        value={settled}
        max={settled || until || refusal ? total : null}
      />
      {refusal && (
        <Notice tone="warning">The notes could not be asked for. {refusal} This page tries again.</Notice>
      )}
      {until && (state === "rateLimit" || state === "outage") && (
        <Notice tone="warning">
          {WAITS[state]} The reading goes on <RelativeTime time={until} />, whether or not you stay.
        </Notice>
      )}
    </div>
  );
}
