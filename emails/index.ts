import { randomUUID } from "node:crypto";
import type { Content } from "@/lib/channels/content";
import { confirmationMail } from "./confirmation";
import { digestMail } from "./digest-mail";
import { manageUrl, type Mail, type MailOptions } from "./layout";
import { newsMail } from "./news";
import { plainMail } from "./plain";

/** Renders a mail once for all of its recipients. The same arguments always give the same bytes. */
export async function renderMail(
  content: Exclude<Content, { kind: "post" | "postWaiting" }>,
  { link, ...site }: MailOptions,
): Promise<Mail> {
  // Each recipient's token will replace the one in `link`. Notes that spelled that one out in a URL of
  // their own would be sent everybody's token, so it is struck from all but our own links.
  const token = /[\da-f]{64}/.exec(link)?.[0] ?? randomUUID();
  const unguessable = randomUUID();
  const options = { ...site, link: link.replace(token, unguessable) };
  const restore = (part: string) => part.replaceAll(token, "…").replaceAll(unguessable, token);

  const mail = await (content.kind === "confirmation"
    ? confirmationMail(content, options)
    : content.kind === "news"
      ? newsMail(content, options)
      : content.kind === "digest"
        ? digestMail(content, options)
        : plainMail(content.kind, options));
  const text = `${mail.text.trimEnd()}\n\nManage subscriptions: ${manageUrl(options)}\n`;
  return { subject: restore(mail.subject), html: restore(mail.html), text: restore(text) };
}
