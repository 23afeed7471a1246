import { useRef, useState } from "react";
import type { FormState, FormValues, LookUp } from "./form-values";

// Each name that the server does not know costs a request upstream, so half-typed ones should rarely reach it.
const TYPING_PAUSE = 900;
const LOOKS_LIKE_A_NAME = /\S\s*[/:]\s*[^\s/]|^\s*[\w.-]{2,}\s*$/;

export const UNREACHABLE: LookUp = {
  errors: { project: "This site cannot be reached. Check your connection and try again." },
};

const questionOf = ({ project, rule }: FormValues) => JSON.stringify({ project, rule });

async function fetchPreview(body: string, signal: AbortSignal): Promise<LookUp> {
  const headers = { "content-type": "application/json" };
  const response = await fetch("/api/preview", { method: "POST", headers, body, signal });
  return response.ok ? response.json() : { errors: { project: (await response.json()).error } };
}

/** Keeps the preview and the errors up with the form, starting from each answer to submitting it. */
export function usePreview(submitted: FormState) {
  const [shown, setShown] = useState({ ...submitted, since: submitted });
  const [loading, setLoading] = useState(false);
  const asking = useRef<{ question: string; stop(): void }>(null);

  if (shown.since !== submitted)
    setShown({ ...withAnswer(shown, submitted.values, submitted), since: submitted });

  function cancel() {
    asking.current?.stop();
    asking.current = null;
    setLoading(false);
  }

  function show(values: FormValues, { preview, errors }: LookUp) {
    cancel();
    setShown((old) => withAnswer(old, values, { preview, errors: { email: old.errors.email, ...errors } }));
  }

  async function askNow(values: FormValues) {
    const question = questionOf(values);
    if (asking.current?.question === question) return;
    cancel();
    if (!values.project.trim()) return show(values, { errors: {} });
    if (question === questionOf(shown.values) && (shown.preview || shown.errors.project)) return;

    const request = new AbortController();
    asking.current = { question, stop: () => request.abort() };
    setLoading(true);
    const answer = await fetchPreview(question, request.signal).catch(() => UNREACHABLE);
    if (!request.signal.aborted) show(values, answer);
  }

  function askAfterPause(values: FormValues) {
    if (!LOOKS_LIKE_A_NAME.test(values.project)) return show(values, { errors: {} });
    cancel();
    const timer = setTimeout(() => void askNow(values), TYPING_PAUSE);
    asking.current = { question: "", stop: () => clearTimeout(timer) };
    setLoading(true);
  }

  const clearEmailError = () => setShown((old) => ({ ...old, errors: { ...old.errors, email: undefined } }));

  return { shown, loading, askNow, askAfterPause, cancel, clearEmailError };
}

/** A rule that is not valid yet leaves the same project's last preview in place. */
function withAnswer<Shown extends FormState>(
  old: Shown,
  values: FormValues,
  { preview, errors }: LookUp,
): Shown {
  const isSameProject = values.project.trim() === old.values.project.trim();
  return { ...old, values, errors, preview: preview ?? (isSameProject ? old.preview : undefined) };
}
