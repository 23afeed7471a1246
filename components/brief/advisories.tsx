import Link from "next/link";
import { Section } from "@/components/dashboard/page-frame";
import { GRAVITIES, NOT_CHECKED } from "@/components/stacks/words";
import { Badge } from "@/components/ui/badge";
import { RelativeTime } from "@/components/ui/relative-time";
import type { BriefView } from "@/lib/stacks/brief/schema";
import { figure } from "@/lib/utils/figures";
import { Folded } from "./folded";
import { UpstreamLink } from "./links";

type Found = BriefView["advisories"];

const REASONS = { ...NOT_CHECKED, notRun: "the stack does not run this version" };

function Checked({ notChecked, checkedAt, open, dismissed }: Found) {
  if (notChecked) return `Not checked: ${REASONS[notChecked]}.`;
  return (
    <>
      {open.length ? "Checked" : "None open when checked"} <RelativeTime time={checkedAt!} />.
      {dismissed > 0 && ` ${figure(dismissed)} dismissed.`}
    </>
  );
}

function Fix({ fixedIn, fixedOnTheWay, to }: Found["open"][number] & { to?: string | null }) {
  if (!fixedIn) return <span className="text-danger">No fix yet</span>;
  if (fixedOnTheWay) return <span className="text-good">Fixed in {fixedIn}</span>;
  return `Fixed in ${fixedIn}${to ? `, after ${to}` : ""}`;
}

interface AdvisoriesProps {
  advisories: Found;
  from: string | null;
  to?: string | null;
  /** The stack's page. */
  base: string;
}

export function Advisories({ advisories, from, to, base }: AdvisoriesProps) {
  const { open } = advisories;
  const title = `Advisories${from ? ` for ${from}` : ""}${open.length ? ` (${figure(open.length)})` : ""}`;
  return (
    <Section title={title} description={<Checked {...advisories} />}>
      {open.length > 0 && (
        <Folded items={open} first={10}>
          {(shown) => (
            <ul className="-my-2 divide-y">
              {shown.map((advisory) => (
                <li key={advisory.findingId} className="py-2">
                  <Link
                    prefetch={false}
                    href={`${base}/findings?findingId=${advisory.findingId}`}
                    className="text-ink hover:underline"
                  >
                    {advisory.summary || advisory.id}
                  </Link>
                  <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-small text-muted">
                    <Badge tone={GRAVITIES[advisory.severity].tone}>
                      {GRAVITIES[advisory.severity].label}
                    </Badge>
                    <Fix {...advisory} to={to} />
                    <span className="flex items-center gap-1">
                      {advisory.id} <UpstreamLink url={advisory.url} label={`Read ${advisory.id}`} />
                    </span>
                  </p>
                </li>
              ))}
            </ul>
          )}
        </Folded>
      )}
    </Section>
  );
}
