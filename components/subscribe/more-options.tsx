import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { FinerRuleFields, textFields, type FinerRuleProps } from "./rule-fields";

export function MoreOptions({ rule, shown, preview }: FinerRuleProps) {
  const { values, errors } = shown;
  const ticked = values.rule.streams;
  const [startsOpen] = useState(
    rule.tags ||
      rule.rolling ||
      !!rule.coolingDays ||
      rule.distTags.length > 0 ||
      rule.imageTags.length > 0 ||
      ticked.length > 0 ||
      textFields().some(({ name }) => rule[name]),
  );
  const hasError =
    errors.streams ||
    errors.distTags ||
    errors.imageTags ||
    errors.coolingDays ||
    textFields().some(({ name }) => errors[name]);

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
        <FinerRuleFields rule={rule} shown={shown} preview={preview} />
      </div>
    </details>
  );
}
