// Encoding is a third of what a mail costs, so the text that a batch's mails share is encoded once.
import type { Parcel } from "../channel";
import { personalise, splitAtBlanks, type MailTemplate } from "./mail";

const escaped = (text: string) => JSON.stringify(text).slice(1, -1);

/** For one body of a template, what gives a recipient's copy as the inside of a JSON string. */
function encoderOf(template: MailTemplate, body: string) {
  const pieces = splitAtBlanks(template, body).map((piece, place) =>
    place % 2 ? piece : Buffer.from(escaped(piece)),
  );
  return (fill: (blank: string) => string) =>
    pieces.map((piece) => (typeof piece === "string" ? Buffer.from(escaped(fill(piece))) : piece));
}

/** The JSON that `POST /emails/batch` takes. */
export function encodeBatch({ templates, messages }: Parcel<MailTemplate>) {
  const encoders = templates.map((template) => ({
    html: encoderOf(template, template.html),
    text: encoderOf(template, template.text),
  }));
  const mails = messages.flatMap((message, index) => {
    const { html, text } = encoders[message.template]!;
    const { fillHtml, fillText, replyTo, ...head } = personalise(templates[message.template]!, message);
    const opening = JSON.stringify({ ...head, reply_to: replyTo }).slice(0, -1);
    return [
      Buffer.from(`${index ? "," : "["}${opening},"html":"`),
      ...html(fillHtml),
      Buffer.from('","text":"'),
      ...text(fillText),
      Buffer.from('"}'),
    ];
  });
  return Buffer.concat([...mails, Buffer.from("]")]);
}
