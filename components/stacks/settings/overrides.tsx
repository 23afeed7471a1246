import { ArrowDown, ArrowUp, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import type { Override } from "@/lib/rules/stack-rule";
import type { StackView } from "@/lib/stacks/views/view-stack";
import { useStackPaths } from "../paths";
import { describeStackRule } from "../words";
import { readStackRule, StackRuleFields } from "./rule-fields";
import { SettingForm } from "./setting-form";

/** The place after the last is a new one's. */
function OverrideSheet({ stack, place, onClose }: { stack: StackView; place: number; onClose(): void }) {
  const [given] = useState(stack.overrides[place]);
  const read = (form: HTMLFormElement) => {
    const override = { pattern: new FormData(form).get("pattern"), rule: readStackRule(form) };
    return { overrides: (stack.overrides as object[]).toSpliced(place, 1, override) };
  };
  return (
    <Sheet title={given ? "Edit override" : "Add override"} onClose={onClose}>
      <SettingForm
        stackId={stack.id}
        fields={[`overrides.${place}`]}
        read={read}
        action="Save override"
        onSaved={onClose}
      >
        {(errorFor) => (
          <>
            <Field
              label="Pattern"
              name="pattern"
              hint="A name, or a pattern such as @types/* or pypi:django*."
              defaultValue={given?.pattern}
              error={errorFor(`overrides.${place}.pattern`)}
            />
            <StackRuleFields
              withRange
              rule={given?.rule ?? stack.rule}
              errorFor={(field) => errorFor(`overrides.${place}.rule.${field}`)}
            />
          </>
        )}
      </SettingForm>
    </Sheet>
  );
}

export function Overrides({ stack }: { stack: StackView }) {
  const { api } = useStackPaths(stack.id);
  const { call, pending } = useCall();
  const [editing, setEditing] = useState<number>();
  const { overrides } = stack;
  const save = (overrides: Override[]) => call("PATCH", api, { overrides }, { success: "Saved" });
  const swap = (a: number, b: number) => save(overrides.with(a, overrides[b]!).with(b, overrides[a]!));

  const add = (
    <Button variant="secondary" disabled={pending} onClick={() => setEditing(overrides.length)}>
      <Plus /> Add override
    </Button>
  );
  return (
    <Section
      title="Overrides"
      description="The first pattern that fits a dependency takes the place of the rule."
      actions={add}
    >
      {overrides.length > 0 && (
        <ol aria-label="Overrides" className="divide-y rounded-lg border">
          {overrides.map(({ pattern, rule }, place) => (
            <li key={place} className="flex items-center gap-3 py-2 pr-2 pl-3">
              <span className="shrink-0 text-small text-muted tabular-nums">{place + 1}</span>
              <div className="min-w-0 flex-1">
                <code className="text-small font-medium text-ink">{pattern}</code>
                <p className="text-small text-muted">{describeStackRule(rule)}</p>
              </div>
              <RowMenu label={`Actions for ${pattern}`}>
                <MenuItem disabled={pending} onSelect={() => setEditing(place)}>
                  <Pencil /> Edit
                </MenuItem>
                <MenuItem disabled={pending || place === 0} onSelect={() => swap(place, place - 1)}>
                  <ArrowUp /> Move up
                </MenuItem>
                <MenuItem
                  disabled={pending || place === overrides.length - 1}
                  onSelect={() => swap(place, place + 1)}
                >
                  <ArrowDown /> Move down
                </MenuItem>
                <MenuItem danger disabled={pending} onSelect={() => save(overrides.toSpliced(place, 1))}>
                  <Trash2 /> Remove
                </MenuItem>
              </RowMenu>
            </li>
          ))}
        </ol>
      )}
      {editing !== undefined && (
        <OverrideSheet stack={stack} place={editing} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
