"use client";

import { startTransition, useActionState, useEffect, useRef, type FormEvent } from "react";
import { Timeline } from "@/components/project/timeline";
import { Card } from "@/components/ui/card";
import { Fields } from "./fields";
import { readForm, type FormState, type SubscribeAction } from "./form-values";
import { MoreOptions } from "./more-options";
import { PreviewCard } from "./preview-card";
import { Samples } from "./samples";
import { Sent } from "./sent";
import { UNREACHABLE, usePreview } from "./use-preview";

interface SubscribeProps {
  action: SubscribeAction;
  initial: FormState;
  /** On a project's own page, which has no repository field and shows the whole timeline. */
  fixed?: boolean;
  samples?: string[];
}

/** A lost connection must not cost what was typed. The server needs the bare action, to work without scripts. */
function survivingOutages(action: SubscribeAction): SubscribeAction {
  if (typeof window === "undefined") return action;
  return (_previous, form) => action(null, form).catch(() => ({ ...UNREACHABLE, values: readForm(form) }));
}

/** The subscribe form, beside the releases that its rule would have let through. */
export function Subscribe({ action, initial, fixed = false, samples }: SubscribeProps) {
  const [answer, submit, pending] = useActionState(survivingOutages(action), null);
  const { shown, loading, askNow, askAfterPause, cancel, clearEmailError } = usePreview(answer ?? initial);
  const form = useRef<HTMLFormElement>(null);
  const preview = shown.preview ?? (fixed ? initial.preview : undefined);
  const typed = () => readForm(new FormData(form.current!));

  useEffect(() => {
    if (answer) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [answer]);

  function onChange({ target, nativeEvent }: FormEvent) {
    if ((target as HTMLInputElement).name === "email") return clearEmailError();
    if ((target as HTMLElement).closest("[data-pace]")) return;
    const isTyping = nativeEvent instanceof InputEvent && !/Paste|Drop/.test(nativeEvent.inputType);
    return isTyping ? askAfterPause(typed()) : askNow(typed());
  }

  // Left to React, the form would be reset afterwards.
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (pending) return;
    cancel();
    startTransition(() => submit(new FormData(form.current!)));
  }

  function pick(name: string) {
    form.current!.repo.value = name;
    void askNow(typed());
  }

  return (
    <>
      {samples && <Samples names={samples} onPick={answer?.sent ? undefined : pick} />}
      <div className="grid grid-cols-1 items-start gap-6 md:grid-cols-2 lg:grid-cols-[26rem_1fr]">
        <Card>
          {answer?.sent ? (
            <Sent {...answer.sent} />
          ) : (
            <form
              ref={form}
              action={submit}
              noValidate
              onSubmit={onSubmit}
              onChange={onChange}
              onBlur={({ target }) => target.name === "repo" && !pending && askNow(typed())}
            >
              <Fields {...{ fixed, loading, pending, shown }} values={(answer ?? initial).values} />
              <MoreOptions shown={shown} preview={preview} rule={(answer ?? initial).values.rule} />
            </form>
          )}
        </Card>
        {fixed && preview ? (
          <Card className="overflow-hidden">
            <Timeline preview={preview} />
          </Card>
        ) : (
          <PreviewCard preview={preview} loading={loading} />
        )}
      </div>
    </>
  );
}
