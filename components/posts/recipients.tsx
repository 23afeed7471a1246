import { FilterSelect, Pager, SearchBox, useFilters } from "@/components/dashboard/filters";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, WideCell } from "@/components/ui/table";
import type { Recipient } from "@/lib/newsletters/posts/list-recipients";
import { OUTCOMES } from "./outcomes";

export interface RecipientPage {
  items: Recipient[];
  next: string | null;
}

const CHOICES = Object.fromEntries(Object.entries(OUTCOMES).map(([key, { name }]) => [key, name]));

export function Recipients({ page, total }: { page: RecipientPage; total: number }) {
  const isFiltered = useFilters().params.size > 0;
  const whyNone = total
    ? "Each recipient's outcome is no longer kept. The figures stay."
    : "The topic had no subscribers.";
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox label="Search recipients" />
        <FilterSelect name="outcome" label="Outcome" options={{ "": "All outcomes", ...CHOICES }} />
      </div>
      {page.items.length === 0 ? (
        <Card className="p-6 text-center text-muted">{isFiltered ? "No recipient fits." : whyNone}</Card>
      ) : (
        <Table
          label="Recipients"
          head={
            <>
              <th>Recipient</th>
              <th className="max-sm:hidden">When</th>
              <th>Outcome</th>
            </>
          }
        >
          {page.items.map(({ id, email, outcome, reason, settledAt, opened, clicked }) => (
            <tr key={id}>
              <WideCell>
                <span className="text-ink">{email}</span>
                {reason && <span className="block text-small whitespace-normal text-muted">{reason}</span>}
              </WideCell>
              <td className="text-muted max-sm:hidden">{settledAt && <RelativeTime time={settledAt} />}</td>
              <td>
                <span className="flex w-max gap-1">
                  <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].name}</Badge>
                  {(opened || clicked) && <Badge tone="outline">{clicked ? "Clicked" : "Opened"}</Badge>}
                </span>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager next={page.next} />
    </>
  );
}
