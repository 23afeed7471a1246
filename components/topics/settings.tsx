"use client";

import { htmlEscape } from "escape-goat";
import { FinalAction } from "@/components/dashboard/final-action";
import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/choices";
import { CopyButton } from "@/components/ui/copy-button";
import { Actions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { useTopicPaths } from "./frame";
import { PersonalFields } from "./personal-fields";

function General({ topic }: { topic: TopicView }) {
  const { api } = useTopicPaths(topic.id);
  const { call, pending, errorFor } = useCall("name", "description", "project");

  function save({ name, description, project, signUp, archive }: Record<string, string>) {
    const body = { name, description: description || null, signUp: !!signUp, archive: !!archive };
    const changed = project !== (topic.project ?? "") && { project: project || null };
    return call("PATCH", api, { ...body, ...changed }, { success: "Saved" });
  }

  return (
    <Section title="Topic" description={`Its id in the API is ${topic.id}.`}>
      <form onSubmit={submitting(save)} noValidate className="grid grid-cols-1 gap-3">
        <Field label="Name" name="name" defaultValue={topic.name} error={errorFor("name")} />
        <Field
          label="Description"
          name="description"
          defaultValue={topic.description ?? ""}
          error={errorFor("description")}
        />
        <Field
          label="Project"
          name="project"
          placeholder="owner/name"
          hint="The sign-up form then also offers its releases, under the same confirmation."
          defaultValue={topic.project ?? ""}
          error={errorFor("project")}
        />
        <Checkbox
          name="signUp"
          label="Public sign-up"
          hint="Anyone can subscribe, by confirming a mailed link."
          defaultChecked={topic.signUp}
        />
        <Checkbox
          name="archive"
          label="Public archive"
          hint="Anyone can read every post that has gone out, past ones too, and follow them in a feed."
          defaultChecked={topic.archive}
        />
        <Actions>
          <Button disabled={pending}>Save</Button>
        </Actions>
      </form>
    </Section>
  );
}

/** A new tab, because the page that answers may not be framed, and site builders put such code in a frame. */
const snippetOf = ({ url, project }: TopicView) =>
  [
    `<form method="post" action="${url}/subscribe" accept-charset="utf-8" target="_blank">`,
    '  <label>Email address <input type="email" name="email" required></label>',
    '  <label>Name <input name="name" maxlength="60"></label>',
    project &&
      `  <label><input type="checkbox" name="releases"> Also each release of ${htmlEscape(project.replace(/^\w+:/, ""))}</label>`,
    "  <button>Subscribe</button>",
    "</form>",
  ]
    .filter(Boolean)
    .join("\n");

export function TopicSettings({ topic }: { topic: TopicView }) {
  const { base, workspace } = useWorkspace();
  const { api } = useTopicPaths(topic.id);
  return (
    <div className="grid max-w-3xl grid-cols-1 gap-5">
      <General topic={topic} />
      {(topic.signUp || topic.archive) && (
        <Section
          title="Public page"
          description={
            <a href={topic.url} className="link hover:text-ink">
              {topic.url}
            </a>
          }
          actions={<CopyButton text={topic.url} label="Copy link" />}
        />
      )}
      {topic.signUp && (
        <Section
          title="Form for your own site"
          description="Plain HTML that needs no JavaScript. Style it as you like."
          actions={<CopyButton text={snippetOf(topic)} label="Copy HTML" />}
        >
          <pre className="rounded-lg border bg-canvas p-3 text-small/relaxed whitespace-pre-wrap">
            {snippetOf(topic)}
          </pre>
        </Section>
      )}
      <PersonalFields topic={topic} />
      {(!topic.workspaceId || workspace.role === "owner") && (
        <FinalAction
          title="Delete"
          description="Removes the topic, its posts and its subscribers."
          action="Delete topic"
          path={api}
          phrase={topic.name}
          goTo={`${base}/newsletters`}
        >
          Its posts, its subscribers and the record of who unsubscribed are deleted. Export the subscribers
          first to keep that record. This cannot be undone.
        </FinalAction>
      )}
    </div>
  );
}
