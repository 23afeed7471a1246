import { Checkbox, Segments } from "@/components/ui/choices";
import { Field, SelectField } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Preview } from "@/lib/newsletters/posts/preview-post";
import { hasRoundUp, type Editing, type Form } from "./form";
import { ProjectsField } from "./projects-field";
import { inZone } from "./words";

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const UNITS = { hour: "Hours", day: "Days", week: "Weeks", month: "Months" };
const MONTH_DAYS = {
  date: "The same date as the start",
  weekday: "The same weekday, such as the second Tuesday",
  lastWeekday: "The last such weekday",
  lastDay: "The last day",
};

const options = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

function RepeatFields({ form, change, errorFor }: Editing) {
  const weekdays =
    form.weekdays.length || !form.at ? form.weekdays : [new Date(`${form.at}Z`).getUTCDay() || 7];
  const toggle = (day: number) =>
    change({
      weekdays: weekdays.includes(day) ? weekdays.filter((other) => other !== day) : [...weekdays, day],
    });
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field
          label="Every"
          type="number"
          min={1}
          value={form.every}
          error={errorFor("repeat")}
          onChange={({ target }) => change({ every: target.value })}
        />
        <SelectField
          label="Unit"
          value={form.unit}
          onChange={({ target }) => change({ unit: target.value as Form["unit"] })}
        >
          {options(UNITS)}
        </SelectField>
      </div>
      {form.unit === "week" && (
        <div role="group" aria-label="On these days" className="flex flex-wrap gap-x-4">
          {DAYS.map((label, index) => (
            <Checkbox
              key={label}
              label={label}
              checked={weekdays.includes(index + 1)}
              onChange={() => toggle(index + 1)}
            />
          ))}
        </div>
      )}
      {form.unit === "month" && (
        <SelectField label="On" value={form.on} onChange={({ target }) => change({ on: target.value })}>
          {options(MONTH_DAYS)}
        </SelectField>
      )}
      {hasRoundUp(form) && <ProjectsField {...{ form, change, errorFor }} />}
      <Checkbox
        label="Wait for approval"
        hint="Each issue waits as a draft, and you get a mail about it."
        checked={form.approval}
        onChange={({ target }) => change({ approval: target.checked })}
      />
    </>
  );
}

function Runs({ preview: { repeats, runs }, timeZone }: { preview: Preview; timeZone: string }) {
  return (
    <div role="status" aria-label="Times" className="rounded-lg bg-wash px-3 py-2.5 text-small">
      <p className="font-medium text-ink">{repeats ?? `Goes out once, by the clock in ${timeZone}`}</p>
      <ul className="mt-1">
        {runs.map((run) => (
          <li key={run} className="flex justify-between gap-3 tabular-nums">
            {inZone(run, timeZone)} <RelativeTime time={run} />
          </li>
        ))}
      </ul>
    </div>
  );
}

interface WhenProps extends Editing {
  preview: Preview;
  timeZones: string[];
  /** One issue of a series cannot repeat. */
  isIssue: boolean;
}

export function WhenFields({ preview, timeZones, isIssue, ...editing }: WhenProps) {
  const { form, change, errorFor } = editing;
  return (
    <>
      <div onChange={({ target }) => change({ when: (target as HTMLInputElement).value as Form["when"] })}>
        <Segments
          legend="Send"
          name="when"
          options={{ now: "Now", later: "Later", ...(!isIssue && { repeat: "Repeatedly" }) }}
          defaultValue={form.when}
        />
      </div>
      {form.when !== "now" && (
        <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          <Field
            label={form.when === "repeat" ? "Starting" : "Date and time"}
            type="datetime-local"
            value={form.at}
            error={errorFor("at")}
            onChange={({ target }) => change({ at: target.value })}
          />
          <SelectField
            label="Time zone"
            value={form.timeZone}
            error={errorFor("timeZone")}
            onChange={({ target }) => change({ timeZone: target.value })}
          >
            {[...new Set([...timeZones, form.timeZone])].map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </SelectField>
        </div>
      )}
      {form.when === "repeat" && <RepeatFields {...editing} />}
      {form.when !== "now" && preview.runs.length > 0 && <Runs preview={preview} timeZone={form.timeZone} />}
    </>
  );
}
