import { render } from "react-email";
import type { ProjectInfo } from "@/lib/channels/content";
import { Layout, MainButton, SpelledOut, type Mail, type MailOptions } from "./layout";
import { paragraph, title } from "./theme";
import { paragraphs, showName } from "./wording";

const LIFETIME = "The link lasts 7 days.";
const NOT_YOU = "If you did not ask for this, ignore this email: nothing happens unless you confirm.";

/** Anyone can have this sent to any address, so it holds nothing of theirs but the project's name. */
export async function confirmationMail(project: ProjectInfo, options: MailOptions): Promise<Mail> {
  const { link, siteName } = options;
  const name = showName(project.name);
  const subject = `Confirm your subscription to ${name}`;

  const html = await render(
    <Layout subject={subject} preheader={`One step is left. ${LIFETIME}`} footer={NOT_YOU} options={options}>
      <h1 style={title}>Confirm your subscription</h1>
      <p style={paragraph}>
        Confirm, and we will email you when <strong>{name}</strong> has a new release.
      </p>
      <p style={{ margin: "24px 0" }}>
        <MainButton href={link}>Confirm subscription</MainButton>
      </p>
      <SpelledOut link={link} lifetime={LIFETIME} />
    </Layout>,
  );
  const text = paragraphs(
    `Confirm your subscription, and ${siteName} will email you when ${name} has a new release:`,
    link,
    LIFETIME,
    NOT_YOU,
  );
  return { subject, html, text };
}
