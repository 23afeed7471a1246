const UNITS = [
  ["year", 365 * 86_400],
  ["month", 30.4 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

const relative = new Intl.RelativeTimeFormat("en");
const exact = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "long", timeZone: "UTC" });

function ago(time: Date) {
  const seconds = (Date.now() - time.getTime()) / 1000;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit ? relative.format(-Math.floor(seconds / length), unit) : "just now";
}

/** "3 days ago", with the exact time on hover. */
export function RelativeTime({ time }: { time: Date | string }) {
  const date = new Date(time);
  return (
    // The browser's clock may differ from the server's.
    <time
      dateTime={date.toISOString()}
      title={exact.format(date)}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {ago(date)}
    </time>
  );
}
