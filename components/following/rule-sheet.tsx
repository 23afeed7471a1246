import { useEffect, useState } from "react";
import { afterPause } from "@/components/dashboard/after-pause";
import { callApi } from "@/components/dashboard/call-api";
import { submitting } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Timeline } from "@/components/project/timeline";
import { readForm, startingValues, type FormErrors } from "@/components/subscribe/form-values";
import { FinerRuleFields, MainRuleFields } from "@/components/subscribe/rule-fields";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Actions, Sheet } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Skeleton } from "@/components/ui/skeleton";
import type { Preview } from "@/lib/projects/preview";
import type { Rule } from "@/lib/rules/schema";

const TYPING_PAUSE = 150;

/** Whose history to try the rule on. With neither, the rule is only checked. */
type Subject = { subscriptionId?: number; project?: string };

interface Tried {
  preview?: Preview | null;
  errors: FormErrors;
}

async function tryRule(api: string, question: object, signal?: AbortSignal): Promise<Tried> {
  const answer = await callApi<Tried>("POST", `${api}/subscriptions/preview`, question, signal);
  if (answer.ok) return { preview: answer.data.preview, errors: {} };
  const errors = answer.details.map(({ field, message }) => [field.split(".")[1] ?? field, message]);
  return { errors: errors.length ? Object.fromEntries(errors) : { project: answer.error } };
}

/** A rule that is not valid yet leaves the last preview in place. */
function useTrial(question: object) {
  const { api } = useWorkspace();
  const [tried, setTried] = useState<Tried>({ errors: {} });
  const asked = JSON.stringify(question);
  useEffect(() => {
    return afterPause(TYPING_PAUSE, async (signal) => {
      const answer = await tryRule(api, JSON.parse(asked), signal);
      if (!signal.aborted) setTried((old) => ({ ...old, ...answer }));
    });
  }, [api, asked]);

  async function isValid(rule: object) {
    const { errors } = await tryRule(api, { rule });
    setTried((old) => ({ ...old, errors }));
    return Object.keys(errors).length === 0;
  }
  return { ...tried, isValid };
}

interface RuleSheetProps {
  description: string;
  subject: Subject;
  /** Shown in place of a history. */
  noHistory: string;
  rule: Rule;
  /** It is for other projects too, which may be of any source. */
  forMany?: boolean;
  /** It closes when this gives something truthy. */
  onSave(rule: Rule): unknown;
  onClose(): void;
}

export function RuleSheet({
  description,
  subject,
  noHistory,
  rule,
  forMany,
  onSave,
  onClose,
}: RuleSheetProps) {
  const [initial] = useState(() => ({
    project: "",
    email: "",
    rule: { ...startingValues("").rule, ...rule },
  }));
  const [values, setValues] = useState(initial);
  const { preview, errors, isValid } = useTrial({ ...subject, rule: values.rule });

  const save = submitting(async (_, form) => {
    if (!(await isValid(values.rule))) form.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    else if (await onSave(values.rule as Rule)) onClose();
  });

  return (
    <Sheet wide title="Rule" description={description} onClose={onClose}>
      <div className="grid grid-cols-1 items-start gap-6 md:grid-cols-[22rem_minmax(0,1fr)]">
        <form
          noValidate
          onSubmit={save}
          onChange={({ currentTarget }) => setValues(readForm(new FormData(currentTarget)))}
          className="grid grid-cols-1 gap-3 md:sticky md:top-0"
        >
          <MainRuleFields rule={initial.rule} />
          <FinerRuleFields rule={initial.rule} shown={{ values, errors }} {...{ preview, forMany }} />
          {(forMany || !preview || preview.ruleOptions.includes("repository") || errors.repository) && (
            <Field
              name="repository"
              label="Repository for notes"
              placeholder="owner/name, or a link"
              hint="For a package that names none, or the wrong one."
              defaultValue={initial.rule.repository}
              error={errors.repository}
            />
          )}
          <div className="sticky -bottom-5 -mx-1 -mb-5 border-t bg-surface px-1 pt-2 pb-3">
            <Actions onCancel={onClose}>
              <Button>Save rule</Button>
            </Actions>
          </div>
        </form>
        <Card role="region" aria-label="Preview" className="overflow-hidden">
          {preview ? (
            <>
              <h3 className="border-b px-5 py-3 font-medium text-ink">On the history of {preview.name}</h3>
              <Timeline preview={preview} />
            </>
          ) : preview === null || errors.project ? (
            <p className="px-5 py-10 text-center text-muted">{errors.project ?? noHistory}</p>
          ) : (
            <div className="p-5">
              <Skeleton lines={6} />
            </div>
          )}
        </Card>
      </div>
    </Sheet>
  );
}
