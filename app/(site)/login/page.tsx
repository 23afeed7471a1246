import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { mailRoute } from "@/app/(site)/mail-route";
import { SignIn } from "@/components/account/sign-in";
import { authenticate } from "@/lib/accounts/authenticate";
import { nextPath } from "@/lib/accounts/next-path";
import type { Refusal } from "@/lib/accounts/sign-in-with-provider";
import { authProviders } from "@/lib/api/auth-providers";
import { siteSettings } from "@/lib/site/settings";
import { signInAction } from "./sign-in-action";

export const metadata: Metadata = { title: "Sign in" };

const REFUSALS = new Map<unknown, string>([
  ["unverified", "That provider has not verified your email address. Verify it there, or sign in by email."],
  [
    "closed",
    "Sign-up is not open to that address. Ask this site's operator for an invitation. To stop alerts that you get, sign in by email.",
  ],
] satisfies [Refusal, string][]);
const FAILED = "Signing in with that provider did not work. Try again, or sign in by email.";

export default async function LoginPage(props: {
  searchParams: Promise<{ next?: unknown; error?: unknown; switch?: unknown }>;
}) {
  const { next: asked, error, switch: asAnother } = await props.searchParams;
  const next = nextPath(asked);
  if (!error && !asAnother && (await authenticate(await headers())).kind === "user") redirect(next);
  const { siteName, signUp } = await siteSettings();
  return (
    <SignIn
      action={signInAction}
      siteName={siteName}
      signUpIsOpen={signUp === "open"}
      next={next}
      providers={authProviders().map(({ id, name }) => ({ id, name }))}
      refusal={error ? (REFUSALS.get(error) ?? FAILED) : undefined}
      mail={mailRoute()}
    />
  );
}
