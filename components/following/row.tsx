import { SourceMark } from "@/components/project/source-mark";
import { Badge } from "@/components/ui/badge";
import { MenuItem, MenuLink, MenuSeparator, RowMenu } from "@/components/ui/menu";
import { RelativeTime } from "@/components/ui/relative-time";
import { WideCell } from "@/components/ui/table";
import type { SubscriptionView } from "@/lib/following/list-following";
import type { Action } from "./edits";
import { Health } from "./health";

export const TICK = "block size-4 cursor-pointer accent-ink";
const SECOND_LINE = "truncate text-small text-muted";

interface RowProps {
  row: SubscriptionView;
  inboxPath: string;
  ticked: boolean;
  onTick(): void;
  onAction(action: Action): void;
}

export function Row({ row, inboxPath, ticked, onTick, onAction }: RowProps) {
  const { project, destination, status, delayedUntil, checkedAt, lastRelease, lastReleaseAt } = row;
  const rule = row.ruleInWords.join(" · ");
  const paused = status === "paused";
  return (
    <tr className={ticked ? "bg-wash/60" : undefined}>
      <td className="pr-0">
        <input
          type="checkbox"
          aria-label={`Select ${project.name}`}
          checked={ticked}
          onChange={onTick}
          className={TICK}
        />
      </td>
      <WideCell>
        <div className="flex items-center gap-2">
          <a
            href={project.url}
            rel="nofollow"
            className="truncate font-medium text-ink underline-offset-3 hover:underline"
          >
            {project.name}
          </a>
          <SourceMark source={project.source} />
          {paused && (
            <span className="flex shrink-0">
              <Badge>Paused</Badge>
            </span>
          )}
        </div>
        <div title={rule} className={SECOND_LINE}>
          {rule}
        </div>
        <div className={`${SECOND_LINE} lg:hidden`}>
          <span className="sm:hidden">
            <Health {...row} /> ·{" "}
          </span>
          {destination.label}
        </div>
      </WideCell>
      <td className="max-lg:hidden">
        <div title={destination.label} className="w-max max-w-48 truncate">
          {destination.label}
        </div>
      </td>
      <td className="max-sm:hidden">
        <Health {...row} />
        {delayedUntil ? (
          <div className={SECOND_LINE}>
            Resumes <RelativeTime time={delayedUntil} due />
          </div>
        ) : (
          checkedAt && (
            <div className={SECOND_LINE}>
              Checked <RelativeTime time={checkedAt} />
            </div>
          )
        )}
      </td>
      <td className="max-sm:hidden">
        <div className="w-max max-w-44 truncate">{lastRelease ?? "–"}</div>
        <div className={SECOND_LINE}>{lastReleaseAt && <RelativeTime time={lastReleaseAt} />}</div>
      </td>
      <td className="pl-0">
        <RowMenu label={`Actions for ${project.name}`}>
          <MenuItem onSelect={() => onAction("rule")}>Edit rule</MenuItem>
          <MenuItem onSelect={() => onAction("move")}>Move</MenuItem>
          <MenuItem onSelect={() => onAction(paused ? "resume" : "pause")}>
            {paused ? "Resume" : "Pause"}
          </MenuItem>
          <MenuLink href={`${inboxPath}?projectId=${project.id}`}>See its releases</MenuLink>
          <MenuSeparator />
          <MenuItem danger onSelect={() => onAction("delete")}>
            Delete
          </MenuItem>
        </RowMenu>
      </td>
    </tr>
  );
}
