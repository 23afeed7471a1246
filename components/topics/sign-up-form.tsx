"use client";

import { MailCheck } from "lucide-react";
import { useActionState } from "react";
import { MailNotice, type MailRoute } from "@/components/site/mail-notice";
import { Emblem } from "@/components/site/message";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/choices";
import { Field } from "@/components/ui/field";

export interface SignUpState {
  values?: Record<"email" | "name" | "releases", string>;
  errors?: { email?: string; name?: string };
  sent?: boolean;
}

interface SignUpFormProps {
  action(previous: SignUpState, form: FormData): Promise<SignUpState>;
  initial: SignUpState;
  topicId: number;
  /** The project whose releases are offered too. */
  project?: string;
  mail: MailRoute;
}

export function SignUpForm({ action, initial, topicId, project, mail }: SignUpFormProps) {
  const [{ values, errors, sent }, submit, pending] = useActionState(action, initial);
  if (sent) {
    return (
      <Card role="status" className="grid grid-cols-1 gap-4 p-6 text-center sm:p-8">
        <Emblem icon={MailCheck} />
        <h2 className="text-xl font-semibold tracking-tight text-ink">Check your inbox</h2>
        <p className="leading-relaxed text-pretty">
          You are <strong>not subscribed yet</strong>. Open the link in our mail to{" "}
          {values ? <strong>{values.email}</strong> : "you"}.
        </p>
        <MailNotice {...mail} />
        <p className="text-small text-muted">
          Mistyped the address?{" "}
          <a href={`/newsletters/${topicId}`} className="link hover:text-ink">
            Try again
          </a>
        </p>
      </Card>
    );
  }
  return (
    <Card className="p-5 sm:p-6">
      <form action={submit} noValidate className="grid grid-cols-1 gap-3">
        <input type="hidden" name="topicId" value={topicId} />
        <Field
          label="Email address"
          name="email"
          type="email"
          autoComplete="email"
          placeholder="you@example.com"
          defaultValue={values?.email}
          error={errors?.email}
        />
        <Field
          label="Name (optional)"
          name="name"
          autoComplete="name"
          autoCapitalize="words"
          defaultValue={values?.name}
          error={errors?.name}
        />
        {project && (
          <Checkbox
            name="releases"
            label={`Also tell me of each release of ${project}`}
            defaultChecked={!!values?.releases}
          />
        )}
        <Button disabled={pending}>Subscribe</Button>
        <p className="text-center text-small text-muted">
          We mail you a link to confirm. Unsubscribe at any time.
        </p>
      </form>
    </Card>
  );
}
