import { render } from "react-email";
import type { Content } from "@/lib/channels/content";
import { Layout, MainButton, SpelledOut, type Mail, type MailOptions } from "./layout";
import { paragraph, title } from "./theme";
import { showName } from "./one-line";
import { paragraphs } from "./wording";

const LIFETIME = "The link lasts 7 days.";
const NOT_YOU = "If you did not ask for this, ignore this email: nothing happens unless you confirm.";

/** Anyone can have this sent to any address, so it holds nothing of theirs but the project's or the newsletter's name. */
export async function confirmationMail(
  { project, newsletter }: Extract<Content, { kind: "confirmation" }>,
  options: MailOptions,
): Promise<Mail> {
  const { link, siteName } = options;
  const name = showName(project.name);
  const [before, after] = newsletter ? ["send you", ""] : ["email you when", " has a new release"];
  const subject = `Confirm your subscription to ${name}`;

  const html = await render(
    <Layout subject={subject} preheader={`One step is left. ${LIFETIME}`} footer={NOT_YOU} options={options}>
      <h1 style={title}>Confirm your subscription</h1>
      <p style={paragraph}>
        Confirm, and we will {before} <strong>{name}</strong>
        {after}.
      </p>
      <p style={{ margin: "24px 0" }}>
        <MainButton href={link}>Confirm subscription</MainButton>
      </p>
      <SpelledOut link={link} lifetime={LIFETIME} />
    </Layout>,
  );
  const text = paragraphs(
    `Confirm your subscription, and ${siteName} will ${before} ${name}${after}:`,
    link,
    LIFETIME,
    NOT_YOU,
  );
  return { subject, html, text };
}
