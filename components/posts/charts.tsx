import dynamic from "next/dynamic";
import { Section } from "@/components/dashboard/page-frame";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Chart } from "@/components/ui/chart";
import { Figure } from "@/components/ui/figure";
import type { Figures } from "@/lib/newsletters/posts/view-figures";
import { figure } from "@/lib/utils/figures";
import { OUTCOMES, type Outcome } from "./outcomes";

const OutcomeBars = dynamic(() => import("./outcome-bars"), { ssr: false });

const SERIES = [
  { key: "sent", name: "Sent", colour: "var(--color-good)" },
  { key: "opened", name: "Opened", colour: "var(--color-accent)" },
  { key: "clicked", name: "Clicked", colour: "var(--color-ink)" },
] as const;

export function PostCharts({ figures }: { figures: Figures }) {
  const { recipients, outcomes, opened, clicked, unsubscribed, isReported, step } = figures;
  const { timeZone } = useWorkspace().user;
  const sent = outcomes.sent + outcomes.delivered + outcomes.bounced + outcomes.complained;
  const share = (count: number) =>
    sent ? `${Math.round((1000 * count) / sent) / 10}% of those sent` : "None sent yet";
  const hasInterest = isReported || opened + clicked > 0;

  const always = ["sent", "failed", "unknown", ...(isReported ? ["delivered", "bounced"] : [])];
  const bars = [
    ...Object.entries(OUTCOMES)
      .filter(([key]) => outcomes[key as Outcome] || always.includes(key))
      .map(([key, { name, colour }]) => ({ name, count: outcomes[key as Outcome], fill: colour })),
    { name: "Unsubscribed", count: unsubscribed, fill: "var(--color-ink)" },
  ];
  const format = new Intl.DateTimeFormat(
    "en-GB",
    step === "hour"
      ? { weekday: "short", hour: "2-digit", minute: "2-digit", timeZone }
      : { day: "numeric", month: "short", timeZone: "UTC" },
  );
  const points = figures.points.map((point) => ({ ...point, label: format.format(new Date(point.at)) }));

  return (
    <>
      <dl className={`grid grid-cols-2 gap-3 ${hasInterest ? "lg:grid-cols-4" : ""}`}>
        <Figure label="Sent" value={sent}>
          Of {figure(recipients)} in all
        </Figure>
        {hasInterest && (
          <>
            <Figure label="Opened" value={opened}>
              {share(opened)}
            </Figure>
            <Figure label="Clicked" value={clicked}>
              {share(clicked)}
            </Figure>
          </>
        )}
        <Figure label="Unsubscribed" value={unsubscribed}>
          {share(unsubscribed)}
        </Figure>
      </dl>
      <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
        <Section
          title="Outcomes"
          description={
            isReported
              ? "A mail stays under Sent until Resend reports on it."
              : "Deliveries, bounces, opens and clicks need Resend's webhook."
          }
        >
          <div
            role="img"
            aria-label={bars.map(({ name, count }) => `${name}: ${figure(count)}`).join(", ")}
            style={{ height: bars.length * 28 }}
          >
            <OutcomeBars bars={bars} />
          </div>
        </Section>
        <Section title={`By the ${step}`}>
          <Chart points={points} series={SERIES.slice(0, hasInterest ? 3 : 1)} />
        </Section>
      </div>
    </>
  );
}
