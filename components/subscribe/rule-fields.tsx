// A rule's fields, for the public form and the dashboard's editor. `readForm` reads them.
import { Checkbox, Segments } from "@/components/ui/choices";
import { Field } from "@/components/ui/field";
import type { Preview } from "@/lib/projects/preview";
import { patternSubject } from "@/lib/rules/describe";
import type { SourceOption } from "@/lib/rules/schema";
import type { FormState, FormValues } from "./form-values";

const BUMPS = { patch: "Every release", minor: "Minor and major", major: "Major only" };

export const textFields = (source?: string) =>
  [
    { name: "range", label: "Release line or range", hint: "Such as 18.x or >=2.1 <3." },
    {
      name: "include",
      label: "Include pattern",
      hint: `Only ${patternSubject(source)} that match this regular expression.`,
    },
    {
      name: "exclude",
      label: "Exclude pattern",
      hint: `No ${patternSubject(source)} that match, such as canary|nightly.`,
    },
  ] as const;

export function MainRuleFields({ rule }: { rule: { bump?: string; prereleases?: boolean } }) {
  return (
    <>
      <Segments legend="Tell me about" name="bump" options={BUMPS} defaultValue={rule.bump ?? "patch"} />
      <Checkbox label="Prereleases too" name="prereleases" defaultChecked={rule.prereleases} />
    </>
  );
}

export const CoolingField = ({ days, error }: { days?: number; error?: string }) => (
  <Field
    name="coolingDays"
    type="number"
    min={0}
    max={90}
    label="Cooling-off, in days"
    hint="Tell me only once a release has stood this long without being withdrawn."
    defaultValue={days || ""}
    error={error}
  />
);

export interface FinerRuleProps {
  rule: FormValues["rule"];
  shown: FormState;
  /** Until the project is known, what any source has is offered. */
  preview?: Preview | null;
  /** It is for other projects too, which may be of any source. */
  forMany?: boolean;
}

export function FinerRuleFields({ rule, shown: { values, errors }, preview, forMany }: FinerRuleProps) {
  const streams = preview?.streams ?? [];
  const { source, ruleOptions: options } = (!forMany && preview) || {};
  const ticked = values.rule.streams;
  const fits = (option: SourceOption) => options?.includes(option) ?? true;
  const [heading, main] = options?.includes("imageTags")
    ? ["Variants", "The plain image"]
    : ["Packages", "The main package"];
  const offered = [...new Set([...(streams.length > 1 ? streams : []), ...ticked])].sort();
  return (
    <>
      {offered.length > 0 && (
        <fieldset key={values.project.trim()} className="min-w-0">
          <legend className="font-medium text-ink">{heading}</legend>
          <input type="hidden" name="streamsOf" value={values.project} />
          <div className="my-1.5 max-h-44 overflow-y-auto rounded-lg border px-3 py-1.5">
            {offered.map((stream) => (
              <Checkbox
                key={stream}
                name="streams"
                value={stream}
                label={stream || main}
                defaultChecked={ticked.includes(stream)}
              />
            ))}
          </div>
          <p aria-live="polite" className={`text-small ${errors.streams ? "text-danger" : "text-muted"}`}>
            {errors.streams ?? "With none ticked, you hear of them all."}
          </p>
        </fieldset>
      )}
      {(fits("distTags") || errors.distTags) && (
        <Field
          name="distTags"
          label="npm dist-tags"
          hint="Only versions that get one of these, such as latest, next."
          defaultValue={rule.distTags.join(", ")}
          error={errors.distTags}
        />
      )}
      {(fits("imageTags") || errors.imageTags) && (
        <Field
          name="imageTags"
          label="Image tags to watch"
          hint="Only these tags, such as latest, each time they are rebuilt."
          defaultValue={rule.imageTags.join(", ")}
          error={errors.imageTags}
        />
      )}
      {textFields(source).map((field) => (
        <Field key={field.name} {...field} defaultValue={rule[field.name]} error={errors[field.name]} />
      ))}
      <CoolingField days={rule.coolingDays} error={errors.coolingDays} />
      <div className="empty:hidden">
        {fits("tags") && (
          <Checkbox
            name="tags"
            label="Tags without a release"
            hint="For projects that tag more than they announce."
            defaultChecked={rule.tags}
          />
        )}
        {fits("rolling") && (
          <Checkbox
            name="rolling"
            label="Rolling tags"
            hint="Such as nightly or v4, each time they change."
            defaultChecked={rule.rolling}
          />
        )}
      </div>
    </>
  );
}
