/** What PaceFields hold, in the shape that the use cases validate. Undefined when no pace was chosen. */
export function readPace(form: FormData) {
  const text = (name: string) => String(form.get(name) ?? "");
  const every = text("every");
  if (!every) return undefined;
  // Fields that the choice hides are sent all the same.
  const timed = every === "day" || every === "week";
  const quiet = { from: text("quietFrom"), to: text("quietTo") };
  return {
    every,
    at: timed ? text("at") : undefined,
    weekday: every === "week" ? Number(text("weekday")) : undefined,
    quiet: !timed && (quiet.from || quiet.to) ? quiet : undefined,
    timeZone: text("timeZone"),
  };
}

export type PaceValues = NonNullable<ReturnType<typeof readPace>>;
export type PaceField = keyof PaceValues;
