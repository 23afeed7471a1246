import { Bell, BellOff, Hourglass } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { RelativeTime } from "@/components/ui/relative-time";
import { showMoment } from "@/lib/calendar/pace-words";
import type { Preview } from "@/lib/projects/preview";
import type { RuleFilter } from "@/lib/rules/schema";
import { counted } from "@/lib/utils/figures";

type Release = Preview["releases"][number];

const HELD_BECAUSE: Record<RuleFilter, string> = {
  bump: "too small a change",
  prereleases: "a prerelease",
  streams: "another package",
  range: "outside the range",
  include: "does not match the include pattern",
  exclude: "matches the exclude pattern",
  tags: "a tag without a release",
  rolling: "a rolling tag",
  coolingDays: "it did not stand",
  imageTags: "not a watched tag",
  distTags: "does not have the dist-tag now",
};

function describeEstimate({ mails, days }: NonNullable<Preview["estimate"]>) {
  const shortSpan = days >= 60 ? counted(Math.round(days / 30.4), "month") : counted(days, "day");
  const span = days >= 365 ? "year" : days === 1 ? "day" : shortSpan;
  return `Without a digest, this would have sent ${mails ? counted(mails, "alert") : "no alert"} in the last ${span}.`;
}

/** A project's newest releases, with those that the rule holds back dimmed. */
export function Timeline({ preview, limit }: { preview: Preview; limit?: number }) {
  const { estimate, releases } = preview;
  return (
    <>
      <div aria-live="polite">
        {estimate && (
          <p className="flex gap-2.5 border-b bg-canvas px-5 py-3 text-small font-medium text-ink">
            <Bell className="mt-px text-accent" />
            {describeEstimate(estimate)}
          </p>
        )}
      </div>
      {releases.length === 0 ? (
        <p className="px-5 py-10 text-center text-muted">
          No releases or tags yet. You will hear of the first.
        </p>
      ) : (
        <ol aria-label="Releases" className="px-5 py-2">
          {releases.slice(0, limit).map((release) => (
            <Entry key={release.tag} release={release} isLatest={release.tag === preview.latest} />
          ))}
        </ol>
      )}
    </>
  );
}

function Entry({ release, isLatest }: { release: Release; isLatest: boolean }) {
  const { tag, title, heldBy, coolsUntil, publishedAt } = release;
  const titleAddsWords = title && !tag.includes(title);
  return (
    <li className="group relative grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 gap-y-0.5 py-2.5 pl-6.5">
      <span className="absolute top-5 left-[7.5px] h-full w-px bg-line group-last:hidden" />
      <span
        className={`absolute top-4 left-1 size-2 rounded-full ring-4 ring-surface ${heldBy ? "border border-edge bg-surface" : "bg-accent"}`}
      />
      <div className="col-span-2 flex flex-wrap items-center gap-x-1.5 gap-y-1 sm:col-span-1">
        <a
          href={release.url}
          rel="nofollow"
          className={`mr-0.5 rounded-xs underline-offset-3 hover:underline ${heldBy ? "text-muted" : "font-medium text-ink"}`}
        >
          {release.withdrawn ? <s>{tag}</s> : tag}
        </a>
        <Badges release={release} isLatest={isLatest} />
      </div>
      {heldBy ? (
        <p className="flex gap-1.5 text-small/5 text-muted">
          <BellOff className="mt-1 size-3" /> Not sent: {HELD_BECAUSE[heldBy]}
        </p>
      ) : coolsUntil ? (
        <p className="flex gap-1.5 text-small/5 text-muted">
          <Hourglass className="mt-1 size-3" /> Cools off until {showMoment(new Date(coolsUntil), "UTC")} UTC
        </p>
      ) : (
        titleAddsWords && <p className="truncate text-small/5">{title}</p>
      )}
      {release.deprecated && (
        <p className="col-span-2 line-clamp-2 text-small/5 text-muted max-sm:order-last">
          {release.deprecated}
        </p>
      )}
      {publishedAt && (
        <span className="text-small/5 text-muted sm:col-start-2 sm:row-start-1">
          <RelativeTime time={publishedAt} />
        </span>
      )}
    </li>
  );
}

function Badges({ release, isLatest }: { release: Release; isLatest: boolean }) {
  const { bump, stream, heldBy } = release;
  const marks = (["prerelease", "backport", "rolling"] as const).filter((mark) => release[mark]);
  const plain = heldBy ? "outline" : "neutral";
  return (
    <>
      {isLatest && <Badge tone={heldBy ? plain : "accent"}>latest</Badge>}
      {bump && <Badge tone={bump === "major" && !heldBy ? "strong" : plain}>{bump}</Badge>}
      {marks.map((mark) => (
        <Badge key={mark} tone={plain}>
          {mark}
        </Badge>
      ))}
      {release.withdrawn && <Badge tone="danger">withdrawn</Badge>}
      {release.deprecated && <Badge tone="danger">deprecated</Badge>}
      {release.distTags
        .filter((name) => !(isLatest && name === "latest"))
        .map((name) => (
          <Badge key={name} tone="outline">
            @{name}
          </Badge>
        ))}
      {stream && <Badge tone="outline">{stream}</Badge>}
    </>
  );
}
