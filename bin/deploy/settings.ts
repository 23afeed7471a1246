import { SetupError } from "@/lib/platform/config";

const ALWAYS = ["DATABASE_URL", "AUTH_SECRET", "API_KEY", "CRON_SECRET"];
const FOR_QSTASH = ["QSTASH_TOKEN", "QSTASH_CURRENT_SIGNING_KEY", "QSTASH_NEXT_SIGNING_KEY"];

// Not through `config`, which stops at the first fault. Each fault that goes unnamed costs another deploy.
const given = (name: string) => process.env[name]?.trim();

export const isProduction = () => given("VERCEL_ENV") === "production";

/** A function has no disk to keep generated secrets on, no embedded database, no mailbox and no timer. */
export function checkProductionSettings() {
  const needed = given("SCHEDULER") === "external" ? ALWAYS : [...ALWAYS, ...FOR_QSTASH];
  const missing = needed.filter((name) => !given(name));
  if (!given("RESEND_API_KEY") && !given("SMTP_URL")) missing.push("RESEND_API_KEY or SMTP_URL");

  const mends = missing.map((name) => `Set ${name}.`);
  if (given("SCHEDULER") === "internal") mends.push("Unset SCHEDULER, as no timer runs on Vercel.");
  if (mends.length === 0) return;
  throw new SetupError(
    "Nothing was deployed or changed. Mend the project's Production environment variables, and deploy again:" +
      mends.map((mend) => `\n  ${mend}`).join(""),
  );
}
