import Link from "next/link";
import { useEffect, useState } from "react";
import { afterPause } from "@/components/dashboard/after-pause";
import { callApi } from "@/components/dashboard/call-api";
import { useFilters } from "@/components/dashboard/filters";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import { Skeleton } from "@/components/ui/skeleton";
import type { Explanation } from "@/lib/delivery-log/explain-release";

type Found = { items: Omit<Explanation, "subscriptions">[]; error?: string };

export function ReleasePicker({ onClose }: { onClose(): void }) {
  const { api } = useWorkspace();
  const { hrefWith } = useFilters();
  const [search, setSearch] = useState({ project: "", tag: "" });
  const [found, setFound] = useState<Found>();

  useEffect(() => {
    return afterPause(150, async (signal) => {
      const path = `${api}/deliveries/releases?${new URLSearchParams(search)}`;
      const answer = await callApi<Found>("GET", path, undefined, signal);
      if (!signal.aborted) setFound(answer.ok ? answer.data : { items: [], error: answer.error });
    });
  }, [api, search]);

  const field = (name: keyof typeof search) => ({
    value: search[name],
    maxLength: 200,
    onChange: (event: { target: { value: string } }) => setSearch({ ...search, [name]: event.target.value }),
  });

  return (
    <Dialog title="Why was I not told?" description="Pick the release that you missed." onClose={onClose}>
      <div className="mb-2 grid grid-cols-[2fr_1fr] gap-2">
        <Field label="Project" placeholder="owner/name" {...field("project")} />
        <Field label="Tag" placeholder="v1.2" {...field("tag")} />
      </div>
      {!found && <Skeleton lines={4} />}
      {found?.items.length === 0 && (
        <p className="py-6 text-center text-muted">
          {found.error ?? "No release of a followed project fits."}
        </p>
      )}
      <ul className="-mx-2">
        {found?.items.map(({ releaseId, project, tag, publishedAt }) => (
          <li key={releaseId}>
            <Link
              prefetch={false}
              href={hrefWith({ releaseId })}
              onClick={onClose}
              className="flex items-center justify-between gap-3 rounded-lg p-2 hover:bg-wash"
            >
              <span className="min-w-0">
                {project} <strong>{tag}</strong>
              </span>
              <span className="text-small text-muted">
                {publishedAt && <RelativeTime time={publishedAt} />}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
