import { hash, randomUUID } from "node:crypto";
import { htmlEscape } from "escape-goat";
import { renderMail } from "@/emails";
import { fillMarks, type Marks } from "@/emails/fields";
import { config, isLoopback } from "@/lib/platform/config";
import type { Parcel } from "../channel";
import { PROJECT_FIELD, type Content, type Site } from "../content";
import { oneClick, renderPost } from "./post";

export interface Mail {
  from: string;
  to: string;
  replyTo?: string;
  subject: string;
  html: string;
  text: string;
  headers: Record<string, string>;
}

export interface MailTemplate extends Omit<Mail, "to"> {
  /** Stands for the recipient's token. It is random, so that no release note can ask for the token. */
  placeholder: string;
  /** For a post, where the recipient's personal fields go. */
  marks?: Marks;
}

export function sender(siteName = "Shipbell") {
  const { EMAIL_FROM, BASE_URL, mailTransport } = config();
  const { hostname } = new URL(BASE_URL);
  // With nothing public to send from, Resend's trial sender, which reaches the account's owner.
  const local = mailTransport === "resend" ? "onboarding@resend.dev" : "releases@shipbell.localhost";
  const name = /^[\w ]+$/.test(siteName) ? siteName : `"${siteName.replace(/["\\<>]/g, "")}"`;
  return EMAIL_FROM ?? `${name} <${isLoopback(hostname) ? local : `releases@${hostname}`}>`;
}

/** The page that each kind of mail links to, with the recipient's token. */
const PAGES = {
  news: "unsubscribe",
  digest: "unsubscribe",
  confirmation: "confirm",
  signIn: "login",
  verification: "verify",
  invitation: "invite",
};
const DASHBOARD_PAGES = { test: "dashboard", disabled: "dashboard?from=disabled" };

export async function renderTemplate(content: Content, { siteName, replyTo }: Site): Promise<MailTemplate> {
  const siteUrl = config().BASE_URL;
  const placeholder = hash("sha256", randomUUID());
  const envelope = { from: sender(siteName), replyTo: replyTo ?? undefined, placeholder };
  if (content.kind === "post" || content.kind === "postWaiting") {
    const link = `${siteUrl}/${PAGES.news}/${placeholder}`;
    return { ...envelope, ...(await renderPost(content, { siteUrl, siteName, link })) };
  }
  const link =
    content.kind === "test" || content.kind === "disabled"
      ? `${siteUrl}/${DASHBOARD_PAGES[content.kind]}`
      : `${siteUrl}/${PAGES[content.kind]}/${placeholder}`;
  return {
    ...envelope,
    ...(await renderMail(content, { siteUrl, siteName, link })),
    headers: {
      "Auto-Submitted": "auto-generated",
      ...((content.kind === "news" || content.kind === "digest") && oneClick(link)),
    },
  };
}

/** A recipient's mail without its two bodies, and what fills the blanks of each. */
export function personalise(template: MailTemplate, message: Parcel["messages"][number]) {
  const { from, replyTo, subject, headers, placeholder, marks } = template;
  const { to, token, project, fields = {} } = message;
  function fill(part: string, name = project) {
    const linked = part.replaceAll(placeholder, token);
    // After the token, so that no value can ask for it.
    if (marks) return fillMarks(marks, linked, fields);
    return name ? linked.replaceAll(PROJECT_FIELD, () => name) : linked;
  }
  return {
    from,
    replyTo,
    to,
    // `=?` opens an encoded word, which a mail client would decode into any text, line breaks too.
    subject: fill(subject).replaceAll("=?", "= ?").trim() || "(no subject)",
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, fill(value)])),
    fillHtml: (part: string) => fill(part, project && htmlEscape(project)),
    fillText: (part: string) => fill(part),
  };
}

/** What every recipient gets alike is at the even places, and the blanks between are at the odd ones. */
export function splitAtBlanks({ placeholder, marks }: MailTemplate, body: string) {
  const personal = marks ? `${marks.prefix}\\d+\\w` : PROJECT_FIELD.replace(/[{}]/g, "\\$&");
  return body.split(new RegExp(`(${placeholder}|${personal})`));
}

export function mailsOf({ templates, messages }: Parcel<MailTemplate>): Mail[] {
  return messages.map((message) => {
    const template = templates[message.template]!;
    const { fillHtml, fillText, ...head } = personalise(template, message);
    return { ...head, html: fillHtml(template.html), text: fillText(template.text) };
  });
}
