"use client";

import { SlidersHorizontal } from "lucide-react";
import Link from "next/link";
import { useState, type KeyboardEvent } from "react";
import { toast } from "sonner";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { WHAT_CAN_BE_FOLLOWED } from "@/components/subscribe/sources-hint";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { TextArea } from "@/components/ui/field";
import type { Choices } from "@/lib/following/choose-destination";
import type { FollowResult } from "@/lib/following/follow";
import { describeRule } from "@/lib/rules/describe";
import type { Rule } from "@/lib/rules/schema";
import { DestinationField, firstChoice } from "./destination-field";
import { ImportDialog } from "./import-dialog";
import { RuleSheet } from "./rule-sheet";

const SAID = {
  added: (name: string) => `Following ${name}`,
  already: (name: string) => `${name} is followed there already`,
  paused: (name: string) => `${name} is followed there already, and paused`,
};

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form!.requestSubmit();
}

interface FollowBoxProps {
  initial: string;
  /** The destination to start with, in place of the usual one. */
  sendTo?: number;
  choices: Choices;
  /** The demo's user with stars. */
  sampleOwner?: string;
}

export function FollowBox({ initial, sendTo, choices, sampleOwner }: FollowBoxProps) {
  const { api, base } = useWorkspace();
  const { call, pending, errorFor } = useCall("projects", "body", "destinationId");
  const [text, setText] = useState(initial);
  const [destinationId, setDestinationId] = useState(String(sendTo ?? firstChoice(choices)));
  const [rule, setRule] = useState<Rule>({});
  const [editingRule, setEditingRule] = useState(false);
  const [asked, setAsked] = useState<{ owner: string; package?: string } | null>(null);
  const isOneName = /^\S+[/:]\S+$/.test(text.trim());
  const error = errorFor("projects") ?? errorFor("body");

  async function follow(projects: string) {
    const result = await call<FollowResult>("POST", `${api}/subscriptions`, {
      projects,
      destinationId,
      rule,
    });
    setAsked(result?.outcome === "owner" ? result : null);
    if (!result || result.outcome === "owner") return result;
    if (result.outcome !== "importing") toast.success(SAID[result.outcome](result.project));
    setText((now) => (now === text ? "" : now));
    return result;
  }

  const submit = submitting(async (_, form) => {
    if (!pending && !(await follow(text))) form.querySelector("textarea")!.focus();
  });

  return (
    <Card className="p-4">
      <form
        noValidate
        onSubmit={submit}
        className="grid grid-cols-1 gap-x-3 gap-y-2 md:grid-cols-[minmax(0,1fr)_14rem]"
      >
        <TextArea
          label="Add projects"
          placeholder="owner/name, pypi:flask, or a link"
          hint={
            <>
              <span className="max-sm:hidden">{WHAT_CAN_BE_FOLLOWED} Feeds too. </span>
              Paste up to 1,000, or a profile&apos;s link to import its stars.
            </>
          }
          error={error}
          rows={Math.min(6, text.split("\n").length)}
          style={{ resize: "none", paddingBlock: 7 }}
          autoFocus={!!(initial || sendTo)}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={submitOnEnter}
        />
        <DestinationField
          choices={choices}
          defaultValue={destinationId}
          hint={
            choices.items.length === 1 && (
              <>
                For alerts,{" "}
                <Link prefetch={false} href={`${base}/destinations`} className="link text-ink">
                  add a destination
                </Link>
                .
              </>
            )
          }
          error={errorFor("destinationId")}
          onChange={({ target }) => setDestinationId(target.value)}
        />
        <div className="flex flex-wrap items-center gap-2 md:col-span-2">
          <Button
            type="button"
            variant="secondary"
            size="small"
            className="max-w-full"
            onClick={() => setEditingRule(true)}
          >
            <SlidersHorizontal className="text-muted" /> <span className="sr-only">Rule:</span>
            <span className="truncate">{describeRule(rule).join(" · ")}</span>
          </Button>
          <div className="ml-auto flex gap-2">
            <Button
              type="button"
              variant="secondary"
              size="small"
              onClick={() => setAsked({ owner: sampleOwner ?? "" })}
            >
              Import stars
            </Button>
            <Button size="small" aria-disabled={pending}>
              Follow
            </Button>
          </div>
        </div>
      </form>
      {editingRule && (
        <RuleSheet
          description="Which releases to hear of, for the projects that you add next."
          subject={isOneName ? { project: text } : {}}
          noHistory="With one project in the box, its history shows here."
          rule={rule}
          onSave={(saved) => {
            setRule(saved);
            return true;
          }}
          onClose={() => setEditingRule(false)}
        />
      )}
      {asked && (
        <ImportDialog
          {...{ choices, destinationId, rule }}
          owner={asked.owner}
          onFollowPackage={asked.package ? () => follow(asked.package!) : undefined}
          list={/\/orgs\/|tab=repositories/.test(text) ? "repositories" : "stars"}
          onStarted={() => setText((now) => (asked.owner && now.includes(asked.owner) ? "" : now))}
          onClose={() => setAsked(null)}
        />
      )}
    </Card>
  );
}
