import { readPace, type PaceField } from "@/components/pace/read-pace";
import type { MailRoute } from "@/components/site/mail-notice";
import type { Preview } from "@/lib/projects/preview";

/** What the form holds, as typed, in the shape that the use cases validate. */
export function readForm(form: FormData) {
  const text = (name: string) => String(form.get(name) ?? "");
  const words = (name: string) => text(name).match(/[^\s,]+/g) ?? ([] as string[]);
  const project = text("repo");
  const pace = readPace(form);
  return {
    project,
    email: text("email"),
    ...(pace && { pace }),
    rule: {
      bump: text("bump") || "patch",
      prereleases: form.has("prereleases"),
      // Streams that were ticked for another repository would silence this one.
      streams: text("streamsOf").trim() === project.trim() ? form.getAll("streams").map(String) : [],
      range: text("range"),
      include: text("include"),
      exclude: text("exclude"),
      tags: form.has("tags"),
      rolling: form.has("rolling"),
      coolingDays: Number(text("coolingDays")),
      repository: text("repository"),
      distTags: words("distTags"),
      imageTags: words("imageTags"),
    },
  };
}

export type FormValues = ReturnType<typeof readForm>;

export const startingValues = (project: string): FormValues => ({ ...readForm(new FormData()), project });

/** Messages by the field that they stand beside. */
export type FormErrors = Partial<Record<"project" | "email" | keyof FormValues["rule"] | PaceField, string>>;

export interface LookUp {
  preview?: Preview;
  errors: FormErrors;
}

export interface FormState extends LookUp {
  values: FormValues;
  sent?: { email: string; project: string; source: string; mail: MailRoute };
}

export type SubscribeAction = (previous: FormState | null, form: FormData) => Promise<FormState>;
