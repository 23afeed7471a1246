"use server";

import { headers } from "next/headers";
import { markBrowser } from "@/app/(site)/browser-cookie";
import { formErrors } from "@/app/(site)/look-up";
import type { SignUpState } from "@/components/topics/sign-up-form";
import { identify } from "@/lib/accounts/actor";
import { topicIdSchema, validate } from "@/lib/errors/validate";
import { requestSignUp } from "@/lib/newsletters/sign-up/request-sign-up";

export async function signUpAction(_previous: unknown, form: FormData): Promise<SignUpState> {
  const text = (name: string) => String(form.get(name) ?? "");
  const values = { email: text("email"), name: text("name"), releases: text("releases") };
  try {
    const topicId = validate(topicIdSchema, text("topicId"), "not_found");
    await requestSignUp(identify(await headers()), topicId, values, await markBrowser());
    return { values, sent: true };
  } catch (error) {
    const { project: general, ...errors } = formErrors(error);
    return { values, errors: { email: general, ...errors } };
  }
}
