import { useRouter } from "next/navigation";
import { useState, useTransition, type FormEvent } from "react";
import { toast } from "sonner";
import type { FieldError } from "@/lib/errors";
import { callApi, type Method } from "./call-api";

const isUnder = (name: string, { field }: FieldError) => field === name || field.startsWith(`${name}.`);

/** Makes changes through the API. An error about one of `fields` goes to `errorFor`, and any other to a toast. */
export function useCall(...fields: string[]) {
  const router = useRouter();
  const [calling, setCalling] = useState(false);
  const [refreshing, startRefresh] = useTransition();
  const [details, setDetails] = useState<FieldError[]>([]);

  /** The reply, or null after an error. */
  async function call<Data = object>(
    method: Method,
    path: string,
    body?: unknown,
    { success, refresh = true }: { success?: string; refresh?: boolean } = {},
  ) {
    setCalling(true);
    const answer = await callApi<Data>(method, path, body);
    setCalling(false);
    setDetails(answer.ok ? [] : answer.details);
    if (answer.ok) {
      if (success) toast.success(success);
      if (refresh) startRefresh(() => router.refresh());
      return answer.data;
    }
    const unplaced = answer.details.find((detail) => !fields.some((name) => isUnder(name, detail)));
    if (unplaced || !answer.details.length) toast.error(unplaced?.message ?? answer.error);
    return null;
  }

  const errorFor = (name: string) => details.find((detail) => isUnder(name, detail))?.message;
  return { call, pending: calling || refreshing, errorFor };
}

/** For `onSubmit`. Unlike a form's `action`, it leaves what was typed in place. */
export const submitting =
  (handle: (values: Record<string, string>, form: HTMLFormElement) => unknown) =>
  (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    handle(Object.fromEntries(new FormData(form)) as Record<string, string>, form);
  };
