"use server";

import { headers } from "next/headers";
import { markBrowser } from "@/app/(site)/browser-cookie";
import { formErrors } from "@/app/(site)/look-up";
import type { SignInState } from "@/components/account/sign-in";
import { identify } from "@/lib/accounts/actor";
import { requestSignIn } from "@/lib/accounts/request-sign-in";

export async function signInAction(_previous: unknown, form: FormData): Promise<SignInState> {
  const typed = String(form.get("email") ?? "");
  try {
    const asked = { email: typed, next: form.get("next") };
    const { email } = await requestSignIn(identify(await headers()), asked, await markBrowser());
    return { sentTo: email };
  } catch (error) {
    return { typed, error: Object.values(formErrors(error))[0] };
  }
}
