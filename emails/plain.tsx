import { render } from "react-email";
import type { PlainKind } from "@/lib/channels/content";
import { Layout, MainButton, SpelledOut, type Mail, type MailOptions } from "./layout";
import { paragraph, title } from "./theme";
import { paragraphs } from "./wording";

const NOT_YOU = "If you did not expect this, ignore this email: nothing happens unless you act on it.";

// Anyone who can sign up can have these sent to any address, so they hold nothing that a user wrote.
const wordings = (
  site: string,
): Record<PlainKind, Record<"subject" | "body" | "button" | "lifetime" | "footer", string>> => ({
  signIn: {
    subject: `Sign in to ${site}`,
    body: "Use this link to sign in. It works once.",
    button: "Sign in",
    lifetime: "The link lasts an hour.",
    footer: NOT_YOU,
  },
  verification: {
    subject: `Verify this address for ${site}`,
    body: "A workspace wants to send its release alerts to this address. The link shows which, and lets you agree.",
    button: "Review and verify",
    lifetime: "Nothing is sent until you agree.",
    footer: NOT_YOU,
  },
  invitation: {
    subject: `You are invited to a workspace on ${site}`,
    body: "Someone has invited you to follow releases with their team. The link shows who, and lets you join.",
    button: "See the invitation",
    lifetime: "The link lasts 7 days.",
    footer: NOT_YOU,
  },
  test: {
    subject: `A test from ${site}`,
    body: "This address works. Release alerts will arrive here as this did.",
    button: "Open the dashboard",
    lifetime: "",
    footer: "Someone in your workspace asked for this test.",
  },
  disabled: {
    subject: `A destination on ${site} was disabled`,
    body: "A chat or webhook of your workspace no longer takes messages, so it gets no release alerts. The dashboard says which, and why.",
    button: "See the destinations",
    lifetime: "What it follows is kept. Once it is mended, send it a test to turn it on again.",
    footer: "You get this notice as an owner of the workspace.",
  },
});

export async function plainMail(kind: PlainKind, options: MailOptions): Promise<Mail> {
  const { subject, body, button, lifetime, footer } = wordings(options.siteName)[kind];
  const html = await render(
    <Layout subject={subject} preheader={body} footer={footer} options={options}>
      <h1 style={title}>{subject}</h1>
      <p style={paragraph}>{body}</p>
      <p style={{ margin: "24px 0" }}>
        <MainButton href={options.link}>{button}</MainButton>
      </p>
      <SpelledOut link={options.link} lifetime={lifetime} />
    </Layout>,
  );
  return { subject, html, text: paragraphs(body, options.link, lifetime, footer) };
}
