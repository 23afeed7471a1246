import { Resend, type Domain } from "resend";
import { sender, verifySmtp } from "@/lib/channels";
import { config } from "@/lib/platform/config";
import { ok, PATIENCE, problem, warning, type Check } from "./finding";

const TRIAL_DOMAIN = "resend.dev";

const senderDomain = () => /@([^@>]+)>?$/.exec(sender())![1]!.toLowerCase();

/** `domains` is null where the key may not list them. */
function domainFinding(domains: Domain[] | null) {
  const name = senderDomain();
  if (name === TRIAL_DOMAIN)
    return warning(
      "Resend's trial sender reaches only the account's owner. Verify a domain and set EMAIL_FROM.",
    );
  if (!domains) return ok(`It may only send, so whether ${name} is verified cannot be asked.`);
  const status = domains.find((domain) => domain.name.toLowerCase() === name)?.status;
  if (status === "verified") return ok(`${name} is verified.`);
  if (!status)
    return problem(`The account has no domain ${name}. Add and verify it at Resend, or change EMAIL_FROM.`);
  // Where only some records fail, they may be those for receiving.
  const finding = status.startsWith("partially") ? warning : problem;
  return finding(`${name} is not verified (${status}). Add the DNS records that Resend lists for it.`);
}

const resendCheck: Check = {
  service: "Resend",
  mend: "Check RESEND_BASE_URL and the network.",
  async run() {
    const client = new Resend(config().RESEND_API_KEY, { baseUrl: config().RESEND_BASE_URL });
    const { data, error } = await client.domains.list({}, { signal: AbortSignal.timeout(PATIENCE) });
    // With 403, the same name means a key that is no longer active.
    const sendsOnly = error?.name === "restricted_api_key" && error.statusCode === 401;
    if (!error || sendsOnly) return [ok("The key is valid."), domainFinding(data?.data ?? null)];
    if (error.statusCode === 429)
      return [warning("Resend's rate limit is reached, so it could not be asked. Try again.")];
    if (![400, 401, 403].includes(error.statusCode ?? 0)) throw new Error(error.message);
    return [problem(`Resend refuses RESEND_API_KEY (${error.message}). Make a new key, and set it.`)];
  },
};

const smtpCheck: Check = {
  service: "SMTP",
  mend: "Check the host, port, user and password in SMTP_URL.",
  async run() {
    const { SMTP_URL, EMAIL_FROM, mailTransport } = config();
    if (mailTransport !== "smtp")
      return [warning("It is not used, as RESEND_API_KEY wins. Unset one of them.")];
    const { host, username } = new URL(SMTP_URL!);
    await verifySmtp();
    return [
      ok(username ? `${host} answers and accepts the login.` : `${host} answers.`),
      ...(EMAIL_FROM
        ? []
        : [warning(`The server may refuse the default sender, ${sender()}. Set EMAIL_FROM.`)]),
    ];
  },
};

const noProvider: Check = {
  service: "Mail",
  mend: "Set RESEND_API_KEY or SMTP_URL.",
  run: async () => [
    config().mailTransport === "mailbox"
      ? ok("It goes to the local mailbox, and none leaves this machine.")
      : problem(`BASE_URL is public, so mail waits with no way out. ${noProvider.mend}`),
  ],
};

export function mailChecks() {
  const { RESEND_API_KEY, SMTP_URL } = config();
  const checks = [...(RESEND_API_KEY ? [resendCheck] : []), ...(SMTP_URL ? [smtpCheck] : [])];
  return checks.length > 0 ? checks : [noProvider];
}
