// A pace's fields, for the public form and the dashboard. CSS shows those that apply, so they work without scripts.
import { useId, useState, useSyncExternalStore } from "react";
import { Field, SelectField } from "@/components/ui/field";
import { DIGEST_NAMES, WEEKDAYS, zoneInWords } from "@/lib/calendar/pace-words";
import type { PaceField, PaceValues } from "./read-pace";

interface Props {
  pace?: Partial<PaceValues>;
  errorFor(field: PaceField): string | undefined;
  /** The label of a first option, which chooses nothing. */
  unchanged?: string;
  noQuietHours?: boolean;
}

const never = () => () => {};

/** The browser's own zone until another is typed. The server knows of neither that nor the browser's list. */
function ZoneField({ given, error }: { given?: string; error?: string }) {
  const [typed, setTyped] = useState(given);
  const own = useSyncExternalStore(
    never,
    () => Intl.DateTimeFormat().resolvedOptions().timeZone,
    () => null,
  );
  const zones = own ? Intl.supportedValuesOf("timeZone") : [];
  const zone = typed ?? own ?? "UTC";
  const list = useId();
  const isKnown = zone === "UTC" || zone === own || zones.includes(zone);
  return (
    <>
      <Field
        label="Time zone"
        name="timeZone"
        list={list}
        value={zone}
        onChange={({ target }) => setTyped(target.value)}
        error={error}
        hint={
          own && isKnown ? `Times are in ${zoneInWords(zone)}.` : "Such as Europe/Berlin or America/New_York."
        }
      />
      <datalist id={list}>
        {zones.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

const QuietFields = ({ pace, errorFor }: Props) => (
  <div className="hidden grid-cols-2 gap-x-3 group-has-[:is([value=release],[value=hour]):checked]/pace:grid">
    <Field
      label="Quiet from"
      name="quietFrom"
      type="time"
      defaultValue={pace?.quiet?.from}
      aria-invalid={!!errorFor("quiet")}
    />
    <Field label="Quiet until" name="quietTo" type="time" defaultValue={pace?.quiet?.to} />
    <p
      aria-live="polite"
      className={`col-span-2 mb-1.5 text-small ${errorFor("quiet") ? "text-danger" : "text-muted"}`}
    >
      {errorFor("quiet") ?? "Optional. What comes in these hours goes as one message when they end."}
    </p>
  </div>
);

export function PaceFields({ pace, errorFor, unchanged, noQuietHours }: Props) {
  return (
    <div data-pace className="group/pace grid grid-cols-1 gap-2">
      <SelectField
        label="How often"
        name="every"
        defaultValue={pace?.every ?? (unchanged ? "" : "release")}
        error={errorFor("every")}
      >
        {unchanged && <option value="">{unchanged}</option>}
        <option value="release">At once</option>
        {(["hour", "day", "week"] as const).map((every) => (
          <option key={every} value={every}>
            {DIGEST_NAMES[every]}
          </option>
        ))}
      </SelectField>
      <div className="hidden gap-3 *:min-w-0 *:flex-1 group-has-[:is([value=day],[value=week]):checked]/pace:flex">
        <div className="hidden group-has-[[value=week]:checked]/pace:block">
          <SelectField label="Day" name="weekday" defaultValue={pace?.weekday} error={errorFor("weekday")}>
            {WEEKDAYS.map((day, index) => (
              <option key={day} value={index + 1}>
                {day}
              </option>
            ))}
          </SelectField>
        </div>
        <Field label="Time" name="at" type="time" defaultValue={pace?.at ?? "09:00"} error={errorFor("at")} />
      </div>
      {!noQuietHours && <QuietFields pace={pace} errorFor={errorFor} />}
      <div className="group-has-[[value='']:checked]/pace:hidden">
        <ZoneField given={pace?.timeZone} error={errorFor("timeZone")} />
      </div>
    </div>
  );
}
