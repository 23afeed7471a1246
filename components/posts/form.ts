// The composer's fields, and how they stand to a post of the API.
import type { PostView } from "@/lib/newsletters/posts/view-posts";

export interface Form {
  title: string;
  content: string;
  format: PostView["format"];
  when: "now" | "later" | "repeat";
  at: string;
  timeZone: string;
  unit: "hour" | "day" | "week" | "month";
  every: string;
  /** Empty for the start's own. */
  weekdays: number[];
  on: string;
  approval: boolean;
  projects: string;
}

export type Start = PostView | "round-up" | null;

const ROUND_UP: Partial<Form> = {
  title: "What shipped this week",
  content: "Hi {{name | there}},\n\nHere is what shipped since the last issue.\n\n{{releases}}\n",
  when: "repeat",
};

function nextMonday(timeZone: string) {
  const day = new Date(new Date().toLocaleDateString("sv", { timeZone }));
  day.setUTCDate(day.getUTCDate() + 8 - (day.getUTCDay() || 7));
  return day.toISOString().slice(0, 10);
}

export function formOf(start: Start, timeZone: string): Form {
  const blank: Form = {
    title: "",
    content: "",
    format: "markdown",
    when: "now",
    at: "",
    timeZone,
    unit: "week",
    every: "1",
    weekdays: [],
    on: "date",
    approval: false,
    projects: "",
  };
  if (!start) return blank;
  if (start === "round-up") return { ...blank, ...ROUND_UP, at: `${nextMonday(timeZone)}T09:00` };
  const { title, content, format, at, repeat, approval, projects } = start;
  return {
    ...blank,
    ...repeat,
    title,
    content,
    format,
    approval,
    when: repeat ? "repeat" : at ? "later" : "now",
    at: at?.slice(0, at.endsWith(":00") ? 16 : 19) ?? "",
    timeZone: start.timeZone ?? timeZone,
    every: String(repeat?.every ?? 1),
    projects: projects.join("\n"),
  };
}

export const hasRoundUp = ({ content }: Form) => /(?<!\\)\{\{\s*releases\s*[|}]/i.test(content);

/** All of the request but `send`. */
export function requestOf(form: Form) {
  const { title, content, format, when, at, timeZone, unit, weekdays, on, approval } = form;
  const repeat = {
    unit,
    every: Number(form.every),
    ...(unit === "week" && weekdays.length > 0 && { weekdays }),
    ...(unit === "month" && { on }),
  };
  return {
    title,
    content,
    format,
    ...(when !== "now" && { at: at || null, timeZone }),
    ...(when === "repeat" && { repeat, approval }),
    ...(when === "repeat" && hasRoundUp(form) && { projects: form.projects.split(/[\s,]+/).filter(Boolean) }),
  };
}

/** What the parts of the composer share. */
export interface Editing {
  form: Form;
  change(changes: Partial<Form>): void;
  errorFor(field: string): string | undefined;
}
