"use client";

import { useState, type ReactNode } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Field, SelectField, TextArea } from "@/components/ui/field";
import type { SettingsView } from "@/lib/site/view-settings";

const listIn = (text?: string) => text?.split(/[\s,]+/).filter(Boolean);

interface CardProps {
  title: string;
  description: string;
  changeOf(values: Record<string, string>): object;
  children(errorFor: (name: string) => string | undefined): ReactNode;
}

function SettingsCard({ title, description, changeOf, children }: CardProps) {
  const { call, pending, errorFor } = useCall("siteName", "replyTo", "signUpDomains", "listedProjects");
  const save = submitting((values) =>
    call("PATCH", "/api/v1/operator/settings", changeOf(values), { success: "Saved" }),
  );
  return (
    <Section title={title} description={description}>
      <form aria-label={title} noValidate onSubmit={save} className="grid max-w-lg grid-cols-1 gap-3">
        {children(errorFor)}
        <Button disabled={pending} className="justify-self-start">
          Save
        </Button>
      </form>
    </Section>
  );
}

export function SiteSettings({ settings }: { settings: SettingsView }) {
  const [signUp, setSignUp] = useState<string>(settings.signUp);
  const [subscribing, setSubscribing] = useState<string>(settings.publicSubscribing);
  return (
    <>
      <SettingsCard
        title="Name and replies"
        description="How the site presents itself, on its pages and in its mail."
        changeOf={({ siteName, replyTo }) => ({ siteName, replyTo: replyTo?.trim() || null })}
      >
        {(errorFor) => (
          <>
            <Field
              label="Site name"
              name="siteName"
              defaultValue={settings.siteName}
              error={errorFor("siteName")}
            />
            <Field
              label="Reply-To"
              name="replyTo"
              type="email"
              defaultValue={settings.replyTo ?? ""}
              placeholder="help@example.com"
              hint="Left empty, replies go to the sender's address."
              error={errorFor("replyTo")}
            />
          </>
        )}
      </SettingsCard>
      <SettingsCard
        title="Sign-up"
        description="Who may make an account. Those who have one, or whom an operator invites, always get in."
        changeOf={({ signUpDomains }) => ({ signUp, signUpDomains: listIn(signUpDomains) })}
      >
        {(errorFor) => (
          <>
            <SelectField
              label="New accounts"
              value={signUp}
              onChange={({ target }) => setSignUp(target.value)}
            >
              <option value="open">Open to anyone</option>
              <option value="domains">Only addresses at listed domains</option>
              <option value="closed">Closed</option>
            </SelectField>
            {signUp === "domains" && (
              <TextArea
                label="Domains"
                name="signUpDomains"
                defaultValue={settings.signUpDomains.join("\n")}
                placeholder="example.com"
                hint="One to a line, up to 100."
                error={errorFor("signUpDomains")}
              />
            )}
          </>
        )}
      </SettingsCard>
      <SettingsCard
        title="Public subscribing"
        description="What can be followed without an account. Existing subscriptions and their links keep working."
        changeOf={({ listedProjects }) => ({
          publicSubscribing: subscribing,
          listedProjects: listIn(listedProjects),
        })}
      >
        {(errorFor) => (
          <>
            <SelectField
              label="Visitors may follow"
              value={subscribing}
              onChange={({ target }) => setSubscribing(target.value)}
            >
              <option value="open">Any public project</option>
              <option value="listed">Only listed projects</option>
              <option value="off">Nothing</option>
            </SelectField>
            {subscribing === "listed" && (
              <TextArea
                label="Projects"
                name="listedProjects"
                defaultValue={settings.listedProjects.join("\n")}
                placeholder="owner/name"
                hint="One name or link to a line, up to 100."
                error={errorFor("listedProjects")}
              />
            )}
          </>
        )}
      </SettingsCard>
    </>
  );
}
