"use client";

import { FinalAction } from "@/components/dashboard/final-action";
import { Section } from "@/components/dashboard/page-frame";
import { useWorkspace } from "@/components/dashboard/workspace";
import { PaceFields } from "@/components/pace/pace-fields";
import { readPace } from "@/components/pace/read-pace";
import { Field } from "@/components/ui/field";
import type { Choices } from "@/lib/following/choose-destination";
import type { StackFilesView, StackView } from "@/lib/stacks/views/view-stack";
import { DestinationsField, readDestinations } from "../destinations-field";
import { FilesRead } from "../files-read";
import { useStackPaths } from "../paths";
import { readScopes, ScopesField } from "../scopes-field";
import { Overrides } from "./overrides";
import { readStackRule, StackRuleFields } from "./rule-fields";
import { SettingForm } from "./setting-form";
import { Syncing } from "./syncing";

const textOf = (form: HTMLFormElement, name: string) => String(new FormData(form).get(name));

interface Props {
  stack: StackView;
  read: StackFilesView;
  choices: Choices;
  /** The line that syncs it from CI. */
  command: string;
}

export function StackSettings({ stack, read, choices, command }: Props) {
  const { base } = useWorkspace();
  const { api } = useStackPaths(stack.id);
  return (
    <div className="grid max-w-3xl grid-cols-1 gap-5">
      <Section title="Stack" description={`Its id in the API is ${stack.id}.`}>
        <SettingForm
          stackId={stack.id}
          fields={["name", "destinationIds"]}
          read={(form) => ({ name: textOf(form, "name"), destinationIds: readDestinations(form) })}
          action="Save"
        >
          {(errorFor) => (
            <>
              <Field label="Name" name="name" defaultValue={stack.name} error={errorFor("name")} />
              <DestinationsField
                choices={choices}
                present={stack.destinations}
                error={errorFor("destinationIds")}
              />
            </>
          )}
        </SettingForm>
      </Section>
      <Section
        title="Pace"
        description="In place of the destinations' own. High, critical and malware advisories always go at once."
      >
        <SettingForm
          stackId={stack.id}
          fields={["pace"]}
          read={(form) => ({ pace: readPace(new FormData(form)) })}
          action="Save pace"
        >
          {(errorFor) => (
            <PaceFields
              noQuietHours
              pace={{ every: "release", ...stack.pace }}
              errorFor={(field) => errorFor(`pace.${field}`)}
            />
          )}
        </SettingForm>
      </Section>
      <Section title="Rule" description="Which releases you hear of. Advisories are told whatever it says.">
        <SettingForm
          stackId={stack.id}
          fields={["rule"]}
          read={(form) => ({ rule: readStackRule(form) })}
          action="Save rule"
        >
          {(errorFor) => (
            <StackRuleFields
              rule={stack.rule}
              withRange={!!stack.rule.range}
              errorFor={(field) => errorFor(`rule.${field}`)}
            />
          )}
        </SettingForm>
      </Section>
      <Overrides stack={stack} />
      <Section
        title="Privacy"
        description="Set this before you add files: a name that has been looked up cannot be unsent."
      >
        <SettingForm
          stackId={stack.id}
          fields={["privateScopes"]}
          read={(form) => ({ privateScopes: readScopes(textOf(form, "privateScopes")) })}
          action="Save scopes"
        >
          {(errorFor) => (
            // Updating the files can add scopes while this is on the page.
            <ScopesField
              key={stack.privateScopes.join()}
              defaultValue={stack.privateScopes.join(", ")}
              error={errorFor("privateScopes")}
            />
          )}
        </SettingForm>
      </Section>
      <Syncing stack={stack} command={command} />
      {stack.syncedAt && (
        <div id="files">
          <Section title="Files" description="What the last sync read, and what it left out.">
            <FilesRead {...read} />
          </Section>
        </div>
      )}
      <FinalAction
        title="Delete"
        description="What you follow by hand stays."
        action="Delete stack"
        path={api}
        phrase={stack.name}
        goTo={`${base}/stacks`}
      >
        Its dependencies, its findings and its settings are deleted, and its CI key stops working. This cannot
        be undone.
      </FinalAction>
    </div>
  );
}
