"use client";

import { useRouter } from "next/navigation";
import { useState, type ChangeEvent } from "react";
import { Page, Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Segments } from "@/components/ui/choices";
import { Actions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import type { Choices } from "@/lib/following/choose-destination";
import { DestinationsField, readDestinations } from "./destinations-field";
import { Contents, NO_LOOK_UP } from "./preview/contents";
import { DropZone } from "./preview/drop-zone";
import { Privacy } from "./preview/privacy";
import { RepositoryForm } from "./preview/repository-form";
import { formOf, useDraft } from "./preview/use-draft";
import { readScopes, ScopesField } from "./scopes-field";

const WAYS = { files: "Files", repository: "GitHub repository", empty: "Empty, for CI" };
const PREVIEWS = { files: "/api/v1/stacks/preview", repository: "/api/v1/stacks/preview/repository" };

export function NewStack({ choices }: { choices: Choices }) {
  const [{ api, base }, router] = [useWorkspace(), useRouter()];
  const { call, pending, errorFor } = useCall(
    "name",
    "destinationIds",
    "privateScopes",
    "file",
    "repository",
  );
  const [way, setWay] = useState("files");
  const [scopes, setScopes] = useState("");
  const [leaving, setLeaving] = useState(false);
  const draft = useDraft(PREVIEWS);
  const { preview } = draft;

  function changeWay({ target }: ChangeEvent<HTMLDivElement & HTMLInputElement>) {
    setWay(target.value);
    draft.chooseFiles([]);
  }

  function requestFor(settings: object): [path: string, body: object] {
    if (way === "empty") return ["", settings];
    if (way === "repository") return ["/from-repository", { ...settings, repository: preview!.repository }];
    const form = formOf(draft.files);
    form.set("settings", JSON.stringify(settings));
    return ["/from-files", form];
  }

  const create = submitting(async ({ name }, form) => {
    const [path, body] = requestFor({
      name,
      destinationIds: readDestinations(form),
      privateScopes: readScopes(scopes),
    });
    const made = await call<{ id: number } | { stackId: number }>("POST", `${api}/stacks${path}`, body, {
      refresh: false,
    });
    if (!made) return;
    setLeaving(true);
    router.push("id" in made ? `${base}/stacks/${made.id}/settings#sync` : `${base}/stacks/${made.stackId}`);
  });

  return (
    <Page narrow title="New stack" description="One app or service: the versions that it really runs.">
      <Card className="grid grid-cols-1 gap-4 p-4 sm:p-5">
        <div onChange={changeWay}>
          <Segments legend="Start from" name="way" options={WAYS} defaultValue="files" />
        </div>
        {way === "files" && <DropZone draft={draft} refusal={errorFor("file")} />}
        {way === "repository" && (
          <RepositoryForm draft={draft} refusal={errorFor("repository") ?? errorFor("file")} />
        )}
        {way === "empty" && (
          <>
            <p className="text-muted">
              Next you get one line for your CI, which fills the stack and keeps it current. That has no
              preview, so name what is private now.
            </p>
            <ScopesField
              value={scopes}
              onChange={({ target }) => setScopes(target.value)}
              error={errorFor("privateScopes")}
            />
          </>
        )}
        {draft.reading && <Skeleton lines={4} />}
      </Card>
      {preview && (
        <Section title="Preview" description={NO_LOOK_UP}>
          <Contents preview={preview} />
          <Privacy
            dependencies={preview.dependencies}
            scopes={{ value: scopes, onChange: setScopes, error: errorFor("privateScopes") }}
          />
        </Section>
      )}
      {/* Hidden rather than left out, so that adding a file loses nothing that was typed. */}
      <div hidden={way !== "empty" && !preview?.dependencies.length}>
        <Section title="Name and alerts">
          <form onSubmit={create} noValidate className="grid grid-cols-1 gap-3">
            <Field
              label="Name"
              name="name"
              placeholder="Web app"
              defaultValue={preview?.repository?.split("/")[1]}
              error={errorFor("name")}
            />
            <DestinationsField choices={choices} error={errorFor("destinationIds")} />
            <Notice>
              Releases of direct dependencies come in a weekly digest, all dependencies are watched for
              advisories, and grave ones are told at once.
            </Notice>
            <Actions>
              <Button disabled={pending || leaving}>Create stack</Button>
            </Actions>
          </form>
        </Section>
      </div>
    </Page>
  );
}
