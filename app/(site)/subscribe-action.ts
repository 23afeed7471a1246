"use server";

import { headers } from "next/headers";
import { readForm, type FormState } from "@/components/subscribe/form-values";
import { identify } from "@/lib/accounts/actor";
import { subscribeOnPage } from "@/lib/subscriptions/subscribe";
import { markBrowser } from "./browser-cookie";
import { formErrors, lookUp } from "./look-up";
import { mailRoute } from "./mail-route";

/** Each answer brings a preview along, since without scripts the page has no other way to one. */
export async function subscribeAction(_previous: unknown, form: FormData): Promise<FormState> {
  const actor = identify(await headers());
  const values = readForm(form);
  if (form.get("intent") === "preview") return { values, ...(await lookUp(actor, values)) };

  try {
    const sent = await subscribeOnPage(actor, values, await markBrowser());
    return { values, ...(await lookUp(actor, values)), sent: { ...sent, mail: mailRoute() } };
  } catch (error) {
    const errors = formErrors(error);
    if (errors.project) return { values, errors };
    const found = await lookUp(actor, values);
    return { values, ...found, errors: { ...found.errors, ...errors } };
  }
}
