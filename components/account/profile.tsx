"use client";

import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Actions } from "@/components/ui/dialog";
import { Field, SelectField } from "@/components/ui/field";
import type { AccountView } from "@/lib/accounts/profile";

export function Profile({ account, timeZones }: { account: AccountView; timeZones: string[] }) {
  const { call, pending, errorFor } = useCall("name", "timeZone");
  return (
    <Section title="Profile">
      <form
        onSubmit={submitting((values) => call("PATCH", "/api/v1/account", values, { success: "Saved" }))}
        noValidate
        className="grid grid-cols-1 gap-2"
      >
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <Field
            label="Name"
            name="name"
            autoComplete="name"
            defaultValue={account.name ?? ""}
            hint="Your teams see it."
            error={errorFor("name")}
          />
          <SelectField
            label="Time zone"
            name="timeZone"
            defaultValue={account.timeZone}
            hint="Exact times are shown in it."
            error={errorFor("timeZone")}
          >
            {timeZones.map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </SelectField>
        </div>
        <Actions>
          <Button disabled={pending}>Save</Button>
        </Actions>
      </form>
    </Section>
  );
}
