import { readForm } from "@/components/subscribe/form-values";
import { CoolingField, MainRuleFields, textFields } from "@/components/subscribe/rule-fields";
import { Checkbox } from "@/components/ui/choices";
import { Field } from "@/components/ui/field";
import type { StackRule } from "@/lib/rules/stack-rule";

const [RANGE] = textFields();

export function readStackRule(form: HTMLFormElement) {
  const data = new FormData(form);
  const { bump, prereleases, range, coolingDays } = readForm(data).rule;
  return {
    bump,
    prereleases,
    range,
    coolingDays,
    indirect: data.has("indirect"),
    securityOnly: data.has("securityOnly"),
  };
}

interface Props {
  rule: StackRule;
  /** One range seldom suits a whole stack. */
  withRange: boolean;
  errorFor(field: keyof StackRule): string | undefined;
}

export function StackRuleFields({ rule, withRange, errorFor }: Props) {
  return (
    <div className="group/rule grid grid-cols-1 gap-2">
      <Checkbox
        name="securityOnly"
        label="Security only"
        hint="No releases, deprecations or changes of licence."
        defaultChecked={rule.securityOnly}
      />
      <div className="grid grid-cols-1 gap-2 group-has-[[name=securityOnly]:checked]/rule:hidden">
        <MainRuleFields rule={rule} />
        <Checkbox
          name="indirect"
          label="Indirect dependencies too"
          hint="Their releases, which can be many. Their advisories are told in any case."
          defaultChecked={rule.indirect}
        />
        {withRange && <Field {...RANGE} defaultValue={rule.range} error={errorFor("range")} />}
        <CoolingField days={rule.coolingDays} error={errorFor("coolingDays")} />
      </div>
    </div>
  );
}
