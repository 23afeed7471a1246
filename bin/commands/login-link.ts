import { issueLoginLink } from "@/lib/accounts/issue-login-link";
import { SetupError } from "@/lib/platform/config";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { withDatabase } from "../database/connect";
import { checkMigrated } from "../database/migrate";
import { explainAs, withInstallation, withPrisma } from "./installation";

/** Prints the link alone, so that a script can take it. */
export async function loginLink(given?: string) {
  const email = given === undefined ? null : emailAddress.safeParse(given).data;
  if (email === undefined)
    throw new SetupError(
      "That is not an email address. Give one such as you@example.com, or none for the operator.",
    );
  await withInstallation({ create: false }, async ({ url }) => {
    await withDatabase(url, checkMigrated);
    console.log(await withPrisma(() => issueLoginLink(email)));
  }).catch(explainAs("No link was made", "Check that the database is up, and try again."));
}
