import { Notice } from "@/components/ui/notice";
import type { Config } from "@/lib/platform/config";

export interface MailRoute {
  transport: Config["mailTransport"];
  /** Only the demo reveals it. */
  mailboxPath?: string;
}

/** Says where a mail went, when that is not to its address. */
export function MailNotice({ transport, mailboxPath }: MailRoute) {
  if (transport === "none") {
    return (
      <Notice tone="warning">
        This site cannot send mail yet. Your mail waits, and goes out once its operator sets up a mail
        provider.
      </Notice>
    );
  }
  if (transport !== "mailbox") return null;
  return mailboxPath ? (
    <Notice>
      In the demo, the mail went to the local mailbox.{" "}
      <a href={mailboxPath} className="link font-medium text-ink">
        Open the mailbox
      </a>
    </Notice>
  ) : (
    <Notice>
      No mail provider is set up, so the mail went to the local mailbox. <code>npm start</code> printed its
      link.
    </Notice>
  );
}
