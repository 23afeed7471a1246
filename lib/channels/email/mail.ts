import { randomBytes } from "node:crypto";
import { htmlEscape } from "escape-goat";
import { renderMail } from "@/emails";
import { config, isLoopback } from "@/lib/platform/config";
import type { Parcel } from "../channel";
import { PROJECT_FIELD, type Content } from "../content";

export interface Mail {
  from: string;
  to: string;
  subject: string;
  html: string;
  text: string;
  headers: Record<string, string>;
}

export interface MailTemplate extends Omit<Mail, "to"> {
  /** Stands for the recipient's token. It is random, so that no release note can ask for the token. */
  placeholder: string;
}

export function sender() {
  const { EMAIL_FROM, BASE_URL, mailTransport } = config();
  const { hostname } = new URL(BASE_URL);
  if (EMAIL_FROM) return EMAIL_FROM;
  if (!isLoopback(hostname)) return `Shipbell <releases@${hostname}>`;
  // Resend's trial sender, which reaches the account's owner.
  return mailTransport === "resend"
    ? "Shipbell <onboarding@resend.dev>"
    : "Shipbell <releases@shipbell.localhost>";
}

export async function renderTemplate(content: Content): Promise<MailTemplate> {
  const siteUrl = config().BASE_URL;
  const placeholder = randomBytes(32).toString("hex");
  const isConfirmation = content.kind === "confirmation";
  const link = `${siteUrl}/${isConfirmation ? "confirm" : "unsubscribe"}/${placeholder}`;
  const oneClick = { "List-Unsubscribe": `<${link}>`, "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" };
  return {
    from: sender(),
    ...(await renderMail(content, { siteUrl, link })),
    headers: { "Auto-Submitted": "auto-generated", ...(!isConfirmation && oneClick) },
    placeholder,
  };
}

export function mailsOf({ templates, messages }: Parcel<MailTemplate>): Mail[] {
  return messages.map(({ to, template, token, project }) => {
    const { from, subject, html, text, headers, placeholder } = templates[template]!;
    const fill = (part: string, name = project) => {
      const linked = part.replaceAll(placeholder, token);
      return name ? linked.replaceAll(PROJECT_FIELD, () => name) : linked;
    };
    const filled = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, fill(value)]));
    return {
      from,
      to,
      subject: fill(subject),
      html: fill(html, project && htmlEscape(project)),
      text: fill(text),
      headers: filled,
    };
  });
}
