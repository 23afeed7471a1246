"use client";

import { LogIn, MailCheck } from "lucide-react";
import { useActionState } from "react";
import { MailNotice, type MailRoute } from "@/components/site/mail-notice";
import { Message } from "@/components/site/message";
import { Button, ButtonLink } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";

export interface SignInState {
  sentTo?: string;
  typed?: string;
  error?: string;
}

interface SignInProps {
  action(previous: SignInState, form: FormData): Promise<SignInState>;
  siteName: string;
  signUpIsOpen: boolean;
  next: string;
  providers: { id: string; name: string }[];
  /** Why a provider's sign-in was turned down. */
  refusal?: string;
  mail: MailRoute;
}

// The form that had the focus is gone, and a screen reader would be left nowhere.
const takeFocus = (element: HTMLElement | null) => element?.focus();

export function SignIn({ action, siteName, signUpIsOpen, next, providers, refusal, mail }: SignInProps) {
  const [{ sentTo, typed, error }, submit, pending] = useActionState(action, {});
  const query = new URLSearchParams({ next });

  if (sentTo) {
    return (
      <div ref={takeFocus} tabIndex={-1} className="outline-none">
        <Message
          icon={MailCheck}
          title="Check your inbox"
          text={
            <>
              {signUpIsOpen ? "A link is on its way to " : "If it may sign in here, a link is on its way to "}
              <strong>{sentTo}</strong>. It works once, within an hour.
            </>
          }
        >
          <MailNotice {...mail} />
          <p className="text-small text-muted">
            No mail? After five unused links, we send one more an hour.{" "}
            <a href={`/login?${query}`} className="link hover:text-ink">
              Try again
            </a>
          </p>
        </Message>
      </div>
    );
  }
  return (
    <Message
      icon={LogIn}
      title={`Sign in to ${siteName}`}
      text={
        signUpIsOpen
          ? "New here? This makes your account, with whatever your address follows already."
          : "Sign-up is limited on this site. If you have an account, or get alerts from here and want to stop them, ask for a link."
      }
    >
      {refusal && <Notice tone="error">{refusal}</Notice>}
      <form action={submit} noValidate className="grid grid-cols-1 gap-2 text-left">
        <input type="hidden" name="next" value={next} />
        <Field
          label="Email"
          name="email"
          type="email"
          autoComplete="email"
          placeholder="you@example.com"
          defaultValue={typed}
          error={error}
          autoFocus
        />
        <Button disabled={pending}>Email me a link</Button>
      </form>
      {providers.length > 0 && (
        <div className="grid gap-2 border-t pt-5">
          {providers.map(({ id, name }) => (
            <ButtonLink key={id} href={`/api/auth/signin/${id}?${query}`} variant="secondary" rel="nofollow">
              Continue with {name}
            </ButtonLink>
          ))}
        </div>
      )}
    </Message>
  );
}
