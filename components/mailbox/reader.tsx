import Link from "next/link";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import type { readMailbox } from "@/lib/delivery/mailbox";

type Mailbox = Awaited<ReturnType<typeof readMailbox>>;

/** What is on show, which is kept in the URL. */
interface MailboxView {
  before?: number;
  mail?: number;
  part?: "text";
}

function linkTo(view: MailboxView) {
  const given = Object.entries(view).filter(([, value]) => value);
  return { href: `?${new URLSearchParams(given)}`, prefetch: false, scroll: false };
}

const tab = buttonClass({
  variant: "quiet",
  size: "small",
  className: "aria-current:bg-wash aria-current:text-ink",
});

export function MailReader({ mails, hasOlder, view }: Mailbox & { view: MailboxView }) {
  const selected = mails.find(({ id }) => id === view.mail) ?? mails[0]!;
  return (
    <Card className="grid grid-cols-1 overflow-hidden md:h-[max(32rem,100dvh-19rem)] md:grid-cols-[18rem_minmax(0,1fr)]">
      <nav aria-label="Mails" className="flex min-h-0 flex-col max-md:max-h-56 max-md:border-b-4 md:border-r">
        <ol className="flex-1 overflow-y-auto">
          {mails.map(({ id, subject, to, createdAt }) => (
            <li key={id} className="border-b max-md:last:border-0">
              <Link
                {...linkTo({ ...view, mail: id })}
                aria-current={id === selected.id}
                className="block border-l-2 border-l-transparent px-3.5 py-3 -outline-offset-2 hover:bg-canvas aria-current:border-l-accent aria-current:bg-wash"
              >
                <span className="line-clamp-2 font-medium text-ink">{subject}</span>
                <span className="mt-0.5 flex justify-between gap-3 text-small text-muted">
                  <span className="truncate">{to}</span>
                  <RelativeTime time={createdAt} />
                </span>
              </Link>
            </li>
          ))}
        </ol>
        <div className="flex border-t p-2 empty:hidden">
          {view.before && (
            <Link {...linkTo({})} className={tab}>
              Newest
            </Link>
          )}
          {hasOlder && (
            <Link {...linkTo({ before: mails.at(-1)!.id })} className={`${tab} ml-auto`}>
              Older
            </Link>
          )}
        </div>
      </nav>
      <OpenMail key={selected.id} mail={selected} view={{ ...view, mail: selected.id }} />
    </Card>
  );
}

function OpenMail({ mail, view }: { mail: Mailbox["mails"][number]; view: MailboxView }) {
  return (
    <article className="flex min-h-0 flex-col max-md:h-[85dvh]">
      <header className="flex flex-wrap items-end justify-between gap-3 border-b bg-canvas px-5 py-4">
        <div className="min-w-0">
          <h2 className="text-base font-semibold tracking-tight text-ink">{mail.subject}</h2>
          <p className="mt-1 text-small text-muted">From {mail.from}</p>
          <p className="text-small text-muted">To {mail.to}</p>
        </div>
        <nav aria-label="Format" className="flex gap-1">
          <Link {...linkTo({ ...view, part: undefined })} aria-current={!view.part} className={tab}>
            HTML
          </Link>
          <Link {...linkTo({ ...view, part: "text" })} aria-current={!!view.part} className={tab}>
            Text
          </Link>
        </nav>
      </header>
      {view.part ? (
        <pre
          tabIndex={0}
          className="flex-1 overflow-y-auto p-5 text-small/5 whitespace-pre-wrap -outline-offset-2"
        >
          {mail.text}
        </pre>
      ) : (
        // As in a mail client, nothing in the mail runs, and its links open as ordinary pages in a new tab.
        <iframe
          title={mail.subject}
          sandbox="allow-popups allow-popups-to-escape-sandbox"
          srcDoc={mail.html.replace("<head>", '<head><base target="_blank">')}
          className="min-h-0 w-full flex-1"
        />
      )}
    </article>
  );
}
