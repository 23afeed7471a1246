import { Check, LoaderCircle } from "lucide-react";
import { PaceFields } from "@/components/pace/pace-fields";
import { SourceMark } from "@/components/project/source-mark";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { FormValues, LookUp } from "./form-values";
import { MainRuleFields } from "./rule-fields";

interface FieldsProps {
  values: FormValues;
  shown: LookUp;
  fixed: boolean;
  loading: boolean;
  pending: boolean;
}

/** Nothing above the button changes height when a preview arrives, so the button stays under the pointer. */
export function Fields({ values, shown: { preview, errors }, fixed, loading, pending }: FieldsProps) {
  const otherError = errors.bump ?? (fixed ? errors.project : undefined);
  return (
    <div className="p-5">
      {fixed ? (
        <input type="hidden" name="repo" value={values.project} />
      ) : (
        <Field
          label="Repository or package"
          name="repo"
          placeholder="owner/name or npm-package"
          required
          steady
          defaultValue={values.project}
          error={loading ? undefined : errors.project}
          hint={preview ? <Found {...preview} /> : "A link to it, or a name such as pypi:flask."}
        />
      )}
      <Field
        label="Email"
        name="email"
        type="email"
        autoComplete="email"
        placeholder="you@example.com"
        required
        steady
        defaultValue={values.email}
        error={errors.email}
        hint="Nothing starts until you confirm by mail."
      />
      <div className="grid gap-3">
        <MainRuleFields rule={values.rule} />
        <PaceFields
          pace={values.pace}
          errorFor={(field) => errors[field]}
          unchanged="At once, or as I chose before"
        />
        {/* Enter presses the first button. */}
        <div className="mt-1 flex gap-2">
          <Button className="flex-1" aria-disabled={pending}>
            {pending && <LoaderCircle className="motion-safe:animate-spin" />} Subscribe
          </Button>
          <Button name="intent" value="preview" variant="secondary" className="not-noscript:hidden">
            Preview
          </Button>
        </div>
        {otherError && <Notice tone="error">{otherError}</Notice>}
      </div>
    </div>
  );
}

function Found({ name, source }: { name: string; source: string }) {
  return (
    <span className="flex items-center gap-1.5">
      <Check className="size-3.5 text-accent" />
      <span className="truncate">Found {name}.</span>
      <SourceMark source={source} />
      <a href="#preview" className="shrink-0 link text-ink md:hidden">
        See releases
      </a>
    </span>
  );
}
