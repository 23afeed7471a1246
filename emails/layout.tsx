import type { ReactNode } from "react";
import { Button, Container, Head, Html } from "react-email";
import { color, ruled, SANS, smallPrint, styleSheet } from "./theme";

export interface MailOptions {
  siteUrl: string;
  siteName: string;
  /** The one link that is the recipient's own: for news, to unsubscribe. */
  link: string;
}

/** It asks for a sign-in, because mail gets forwarded. */
export const manageUrl = ({ siteUrl }: MailOptions) => `${siteUrl}/dashboard?from=mail`;

export interface Mail {
  subject: string;
  html: string;
  text: string;
}

/**
 * Keeps an inbox's preview from running on into the body. React Email's `Preview` spends 3 KB on this.
 * As an entity, because one character beyond Latin-1 doubles the memory of every copy of the mail.
 */
const PREHEADER_PADDING = { __html: "\u00a0&zwnj;".repeat(50) };

interface LayoutProps {
  subject: string;
  preheader: string;
  footer: ReactNode;
  options: MailOptions;
  children: ReactNode;
}

export function Layout({ subject, preheader, footer, options, children }: LayoutProps) {
  return (
    <Html lang="en">
      <Head>
        <title>{subject}</title>
        <meta name="viewport" content="width=device-width,initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <style>{styleSheet}</style>
      </Head>
      <body style={{ margin: 0, background: color.paper }}>
        <div style={{ display: "none", maxHeight: 0, overflow: "hidden" }}>
          {preheader}
          <span dangerouslySetInnerHTML={PREHEADER_PADDING} />
        </div>
        <Container style={{ maxWidth: 600, tableLayout: "fixed" }}>
          <div
            className="page"
            style={{
              padding: "32px 20px 40px",
              fontFamily: SANS,
              fontSize: 15,
              lineHeight: 1.6,
              color: color.body,
              wordBreak: "break-word",
            }}
          >
            <p className="ink" style={{ margin: "0 0 32px", fontWeight: 600, color: color.ink }}>
              {options.siteName}
              <span style={{ color: color.accent }}>.</span>
            </p>
            {children}
            <p className="rule muted" style={{ ...smallPrint, ...ruled }}>
              {footer}{" "}
              <a href={manageUrl(options)} style={{ color: color.muted }}>
                Manage subscriptions
              </a>
            </p>
          </div>
        </Container>
      </body>
    </Html>
  );
}

export function MainButton({ href, children }: { href: string; children: string }) {
  return (
    <Button
      className="button"
      href={href}
      style={{
        padding: "13px 22px",
        borderRadius: 8,
        background: color.ink,
        color: color.paper,
        fontWeight: 600,
      }}
    >
      {children}
    </Button>
  );
}

export function SpelledOut({ link, lifetime }: { link: string; lifetime: string }) {
  return (
    <p className="muted" style={smallPrint}>
      {`${lifetime} If the button does not work, open this address:`.trim()}
      <br />
      <a href={link} style={{ color: color.muted, wordBreak: "break-all" }}>
        {link}
      </a>
    </p>
  );
}

/** A footer that says why the mail came, and how to stop it. */
export function Unsubscribe({
  reason,
  href,
  label = "Unsubscribe",
}: {
  reason: string;
  href: string;
  label?: string;
}) {
  return (
    <>
      {`${reason} `}
      <a href={href} style={{ color: color.muted }}>
        {label}
      </a>
      {" ·"}
    </>
  );
}
