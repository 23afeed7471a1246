import { submitting } from "@/components/dashboard/use-call";
import { Field } from "@/components/ui/field";
import { InlineForm } from "@/components/ui/inline-form";
import type { Draft } from "./use-draft";

/** `refusal` is the error of the call that was to apply the repository. */
export const RepositoryForm = ({ draft, refusal }: { draft: Draft; refusal?: string }) => (
  <InlineForm
    action="Find its files"
    pending={!!draft.reading}
    onSubmit={submitting(({ repository }) => draft.chooseRepository(repository!))}
  >
    <Field
      label="Public GitHub repository"
      name="repository"
      placeholder="owner/name, or a link"
      hint="Its lockfiles and manifests are found, and read again when they change."
      error={draft.error ?? refusal}
      onChange={draft.forget}
    />
  </InlineForm>
);
