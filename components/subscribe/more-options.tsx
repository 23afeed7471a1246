import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Checkbox } from "@/components/ui/choices";
import { Field } from "@/components/ui/field";
import type { FormState, FormValues } from "./form-values";

const TEXT_FIELDS = [
  { name: "range", label: "Release line or range", hint: "Such as 18.x or >=2.1 <3." },
  {
    name: "include",
    label: "Include pattern",
    hint: "Only tags that match this regular expression.",
  },
  { name: "exclude", label: "Exclude pattern", hint: "No tags that match, such as canary|nightly." },
] as const;

interface MoreOptionsProps {
  rule: FormValues["rule"];
  shown: FormState;
  streams: string[];
}

export function MoreOptions({ rule, shown: { values, errors }, streams }: MoreOptionsProps) {
  const ticked = values.rule.streams;
  const offered = [...new Set([...(streams.length > 1 ? streams : []), ...ticked])].sort();
  const [startsOpen] = useState(
    rule.tags || rule.rolling || ticked.length > 0 || TEXT_FIELDS.some(({ name }) => rule[name]),
  );
  const hasError = errors.streams || TEXT_FIELDS.some(({ name }) => errors[name]);

  return (
    <details
      open={startsOpen}
      ref={(details) => {
        if (details && hasError) details.open = true;
      }}
      className="group border-t"
    >
      <summary className="flex h-12 cursor-pointer items-center justify-between rounded-b-xl px-5 font-medium -outline-offset-2 hover:text-ink [&::-webkit-details-marker]:hidden">
        More options <ChevronDown className="text-muted transition-transform group-open:rotate-180" />
      </summary>
      <div className="grid grid-cols-1 gap-4 px-5 pt-1 pb-5">
        {offered.length > 0 && (
          <fieldset key={values.project.trim()} className="min-w-0">
            <legend className="font-medium text-ink">Packages</legend>
            <input type="hidden" name="streamsOf" value={values.project} />
            <div className="my-1.5 max-h-44 overflow-y-auto rounded-lg border px-3 py-1.5">
              {offered.map((stream) => (
                <Checkbox
                  key={stream}
                  name="streams"
                  value={stream}
                  label={stream || "The main package"}
                  defaultChecked={ticked.includes(stream)}
                />
              ))}
            </div>
            <p aria-live="polite" className={`text-small ${errors.streams ? "text-danger" : "text-muted"}`}>
              {errors.streams ?? "With none ticked, you hear of them all."}
            </p>
          </fieldset>
        )}
        {TEXT_FIELDS.map((field) => (
          <Field key={field.name} {...field} defaultValue={rule[field.name]} error={errors[field.name]} />
        ))}
        <div>
          <Checkbox
            name="tags"
            label="Tags without a release"
            hint="For projects that tag more than they announce."
            defaultChecked={rule.tags}
          />
          <Checkbox
            name="rolling"
            label="Rolling tags"
            hint="Such as nightly or v4, each time they change."
            defaultChecked={rule.rolling}
          />
        </div>
      </div>
    </details>
  );
}
