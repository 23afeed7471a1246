import { useState } from "react";
import { toast } from "sonner";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Actions, Dialog } from "@/components/ui/dialog";
import type { Choices } from "@/lib/following/choose-destination";
import type { EditResult } from "@/lib/following/edit-following";
import type { SubscriptionView } from "@/lib/following/list-following";
import type { Rule } from "@/lib/rules/schema";
import { counted } from "@/lib/utils/figures";
import { DestinationField } from "./destination-field";
import { RuleSheet } from "./rule-sheet";

const DONE = {
  rule: "Saved the rule of",
  move: "Moved",
  pause: "Paused",
  resume: "Resumed",
  delete: "Deleted",
};

export type Action = keyof typeof DONE;

/** These rows, or all that match a filter. */
interface Target {
  rows: SubscriptionView[];
  all?: { filter: object; total: number };
}

const subscriptions = (count: number) => counted(count, "subscription");

function nameOf({ rows, all }: Target) {
  if (all) return subscriptions(all.total);
  return rows.length === 1 ? rows[0]!.project.name : subscriptions(rows.length);
}

/** `begin` carries an action out, or opens the `dialog` that asks for more. */
export function useEdits(choices: Choices, onDone: () => void) {
  const { api } = useWorkspace();
  const { call, errorFor } = useCall("destinationId");
  const [open, setOpen] = useState<{ action: Action; target: Target } | null>(null);
  const close = () => setOpen(null);

  async function edit(action: Action, { rows, all }: Target, rest?: object) {
    const which = all ? { filter: all.filter } : { subscriptionIds: rows.map(({ id }) => id) };
    const result = await call<EditResult>("POST", `${api}/subscriptions/edit`, { action, ...which, ...rest });
    if (!result) return false;
    const why =
      action === "move"
        ? "stayed: that destination has the project, or unsubscribed from it"
        : "needed no change";
    toast.success(`${DONE[action]} ${subscriptions(result.changed)}`, {
      description: result.unchanged ? `${result.unchanged} ${why}.` : undefined,
    });
    onDone();
    return true;
  }

  function begin(action: Action, target: Target) {
    if (action === "pause" || action === "resume") void edit(action, target);
    else setOpen({ action, target });
  }

  function dialogFor(action: Action, target: Target) {
    const [first] = target.rows as [SubscriptionView];
    const isOne = !target.all && target.rows.length === 1;
    if (action === "rule") {
      const shared = target.rows.every(({ rule }) => JSON.stringify(rule) === JSON.stringify(first.rule));
      return (
        <RuleSheet
          description={
            isOne
              ? `${first.project.name}, to ${first.destination.label}`
              : `It replaces the rule of ${nameOf(target)}.`
          }
          subject={{ subscriptionId: first.id }}
          noHistory={`${first.project.name} cannot be read, so its history is not shown.`}
          forMany={!isOne}
          rule={shared ? (first.rule as Rule) : {}}
          onSave={(rule) => edit(action, target, { rule })}
          onClose={close}
        />
      );
    }
    if (action === "move") {
      const submit = submitting(async (values) => (await edit(action, target, values)) && close());
      const other = choices.items.find(({ id }) => id !== first.destination.id) ?? first.destination;
      return (
        <Dialog title={`Move ${nameOf(target)}`} onClose={close}>
          <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-4">
            <DestinationField
              choices={choices}
              defaultValue={other.id}
              error={errorFor("destinationId")}
              hint="Add and verify more under Destinations."
            />
            <Actions onCancel={close}>
              <Button>Move</Button>
            </Actions>
          </form>
        </Dialog>
      );
    }
    return (
      <ConfirmDialog
        title={`Delete ${nameOf(target)}?`}
        action="Delete"
        phrase={isOne ? undefined : "delete"}
        onConfirm={() => edit(action, target)}
        onClose={close}
      >
        Alerts stop, those still waiting are cancelled, and the rule is lost. Pausing keeps the rule.
      </ConfirmDialog>
    );
  }

  return { begin, dialog: open && dialogFor(open.action, open.target) };
}
