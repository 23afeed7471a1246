import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { WideCell } from "@/components/ui/table";
import type { DependencyView } from "@/lib/stacks/views/list-dependencies";
import { counted } from "@/lib/utils/figures";
import { FROM_DESKTOP, FROM_TABLET } from "./columns";
import { GRAVITIES, NOT_CHECKED, spanOf, STANDINGS } from "./words";

type Props = { dependency: DependencyView };

const NOT_LOOKED_UP = {
  waiting: "Looking up…",
  private: "Private, never looked up",
  missing: "Not found in its registry",
  refused: "Private host, not allowed",
  failed: "Look-up failed, to be retried",
};

const runOf = ({ version, range }: DependencyView) => range ?? version ?? "Not given";

function Version({ text, children }: { text: string; children: ReactNode }) {
  return (
    <td className={FROM_TABLET}>
      <span title={text} className="inline-block max-w-28 truncate align-bottom">
        {text}
      </span>{" "}
      {children}
    </td>
  );
}

function Status({ dependency: { withdrawn, deprecated } }: Props) {
  if (withdrawn) return <Badge tone="danger">Yanked</Badge>;
  return deprecated && <Badge tone="accent">Deprecated</Badge>;
}

function Behind({ dependency: { standing, versionsBehind } }: Props) {
  if (versionsBehind === null) return <span className="text-muted">–</span>;
  return (
    <span className="flex items-center gap-1.5">
      <span className={`size-2 rounded-full ${STANDINGS[standing].fill}`} />
      {versionsBehind ? counted(versionsBehind, "version") : "Up to date"}
    </span>
  );
}

function Advisories({ dependency, findingsPath }: Props & { findingsPath: string }) {
  const { open, dismissed, gravest, notChecked } = dependency.advisories;
  const href = `${findingsPath}?${new URLSearchParams({ package: dependency.package })}`;
  if (gravest)
    return (
      <Link
        href={href}
        prefetch={false}
        className="flex w-fit items-center gap-1.5 rounded-md hover:opacity-80"
      >
        <Badge tone={GRAVITIES[gravest].tone}>{GRAVITIES[gravest].label}</Badge>{" "}
        {open > 1 && <span className="text-small text-muted">+{open - 1}</span>}
      </Link>
    );
  if (notChecked)
    return (
      <>
        Not checked <p className="text-xs text-muted">{NOT_CHECKED[notChecked]}</p>
      </>
    );
  if (!dismissed) return <span className="text-muted">None</span>;
  return (
    <Link href={`${href}&status=dismissed`} prefetch={false} className="link text-muted">
      {dismissed} dismissed
    </Link>
  );
}

/** Where it is behind, the name leads to its upgrade brief. */
function Name({ dependency: { name, briefPath } }: Props) {
  if (!briefPath)
    return (
      <span title={name} className="truncate font-medium text-ink">
        {name}
      </span>
    );
  return (
    <Link
      href={briefPath}
      prefetch={false}
      title={`Upgrade brief for ${name}`}
      className="truncate link font-medium text-ink"
    >
      {name}
    </Link>
  );
}

interface RowProps extends Props {
  findingsPath: string;
  /** Where a stack has one source, naming it on every row says nothing. */
  showSource: boolean;
}

export function DependencyRow({ dependency, findingsPath, showSource }: RowProps) {
  const { source, range, floating, direct, lookUp, latest } = dependency;
  const { standing, versionsBehind, daysBehind } = dependency;
  const [run, type] = [runOf(dependency), direct ? "Direct" : "Indirect"];
  return (
    <tr className="whitespace-nowrap">
      <WideCell>
        <p className="flex items-baseline gap-2">
          <Name dependency={dependency} />{" "}
          {showSource && <span className="text-xs text-muted">{source}</span>}
        </p>
        <p className="flex flex-wrap items-center gap-x-2 text-small text-muted xl:hidden">
          <span className="truncate md:hidden">
            {run}
            {floating && " by digest"}
            {!!versionsBehind && ` → ${latest}`}
          </span>
          {type}
          <Status dependency={dependency} />
          {lookUp !== "found" && <span className="md:hidden">{NOT_LOOKED_UP[lookUp]}</span>}
        </p>
      </WideCell>
      <td className={`${FROM_DESKTOP} ${direct ? "" : "text-muted"}`}>{type}</td>
      <Version text={run}>
        {(floating || range) && <p className="text-xs text-muted">{floating ? "by digest" : "a range"}</p>}
      </Version>
      {lookUp === "found" ? (
        <>
          <Version text={latest ?? "–"}>
            {!!versionsBehind && standing !== "unknown" && (
              <span className="text-xs text-muted">{standing}</span>
            )}
          </Version>
          <td className={FROM_TABLET}>
            <Behind dependency={dependency} />
          </td>
        </>
      ) : (
        <td colSpan={2} className={`text-muted ${FROM_TABLET}`}>
          {NOT_LOOKED_UP[lookUp]}
          {lookUp === "refused" && <p className="text-xs">See ALLOWED_PRIVATE_HOSTS</p>}
        </td>
      )}
      <td className={FROM_DESKTOP}>{!!versionsBehind && (daysBehind === null ? "–" : spanOf(daysBehind))}</td>
      <td className={`*:align-middle ${FROM_DESKTOP}`}>
        <Status dependency={dependency} />
      </td>
      <td>
        <Advisories dependency={dependency} findingsPath={findingsPath} />
      </td>
    </tr>
  );
}
