import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Checkbox, Segments } from "@/components/ui/choices";
import { Actions, Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import type { Choices } from "@/lib/following/choose-destination";
import { describeRule } from "@/lib/rules/describe";
import type { Rule } from "@/lib/rules/schema";
import { DestinationField } from "./destination-field";

const LISTS = { stars: "Stars", repositories: "Own repositories" };

interface ImportDialogProps {
  owner: string;
  list: keyof typeof LISTS;
  choices: Choices;
  destinationId: string;
  rule: Rule;
  /** Given when the owner's name is also a package's. */
  onFollowPackage?(): void;
  onStarted(): void;
  onClose(): void;
}

export function ImportDialog({
  owner,
  list,
  choices,
  destinationId,
  rule,
  onFollowPackage,
  onStarted,
  onClose,
}: ImportDialogProps) {
  const { api } = useWorkspace();
  const { call, pending, errorFor } = useCall("owner", "destinationId");

  const submit = submitting(async ({ withArchived, withForks, ...values }) => {
    const body = { ...values, withArchived: !!withArchived, withForks: !!withForks, rule };
    if (pending || !(await call("POST", `${api}/imports`, body))) return;
    onStarted();
    onClose();
  });

  return (
    <Dialog
      title={onFollowPackage ? `Which ${owner}?` : "Import from GitHub"}
      description="Nothing is sent for past releases."
      onClose={onClose}
    >
      {onFollowPackage && (
        <div className="mb-3 grid grid-cols-1 gap-4">
          <Button onClick={onFollowPackage}>Follow the npm package</Button>
          <h3 className="border-t pt-4 text-muted">Or import from a GitHub profile</h3>
        </div>
      )}
      <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-3">
        <Field
          label="User or organisation"
          name="owner"
          defaultValue={owner}
          error={errorFor("owner")}
          hint="Only public repositories are followed."
        />
        <Segments legend="Follow" name="list" options={LISTS} defaultValue={list} />
        <div>
          <Checkbox name="withArchived" label="Archived repositories too" />
          <Checkbox name="withForks" label="Forks too" />
        </div>
        <DestinationField
          choices={choices}
          defaultValue={destinationId}
          error={errorFor("destinationId")}
          hint={describeRule(rule).join(" · ")}
        />
        <Actions onCancel={onClose}>
          <Button variant={onFollowPackage && "secondary"} aria-disabled={pending}>
            Import
          </Button>
        </Actions>
      </form>
    </Dialog>
  );
}
