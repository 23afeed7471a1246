import { Inbox } from "lucide-react";
import type { Metadata } from "next";
import { cache } from "react";
import { z } from "zod";
import { nullIfMissing } from "@/app/(site)/missing";
import { currentDemo } from "@/app/demo";
import { AutoRefresh } from "@/components/mailbox/auto-refresh";
import { MailReader } from "@/components/mailbox/reader";
import { subscribePath } from "@/components/project/paths";
import { Message, NoSuchPage } from "@/components/site/message";
import { Status404 } from "@/components/site/status-404";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { readMailbox } from "@/lib/delivery/mailbox";

const id = z.coerce.number().pipe(z.int32().positive()).optional().catch(undefined);
const viewQuery = z.object({ before: id, mail: id, part: z.literal("text").optional().catch(undefined) });

interface Props {
  params: Promise<{ key: string }>;
  searchParams: Promise<{ shipped?: string }>;
}

const openMailbox = cache((key: string, before: number | undefined) =>
  readMailbox(key, before).catch(nullIfMissing),
);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const mailbox = await openMailbox((await params).key, undefined);
  return { title: mailbox ? "Local mailbox" : "Not found", robots: { index: false } };
}

export default async function MailboxPage({ params, searchParams }: Props) {
  const query = await searchParams;
  const view = viewQuery.parse(query);
  const mailbox = await openMailbox((await params).key, view.before);
  if (!mailbox || (view.before && mailbox.mails.length === 0)) {
    return (
      <Status404>
        <NoSuchPage />
      </Status404>
    );
  }

  const shipper = currentDemo()?.samples[0];
  return (
    <>
      <AutoRefresh />
      {shipper && query.shipped && <Shipped project={shipper} tag={query.shipped} />}
      {mailbox.mails.length === 0 ? (
        <Empty />
      ) : (
        <>
          <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1 pt-2 pb-4">
            <h1 className="text-xl font-semibold tracking-tight text-ink">Local mailbox</h1>
            <p className="text-small text-muted">With no mail provider set up, every mail lands here.</p>
          </div>
          <MailReader {...mailbox} view={view} />
        </>
      )}
    </>
  );
}

function Shipped({ project, tag }: { project: string; tag: string }) {
  return (
    <div role="status" className="mb-3">
      <Notice>
        <strong>{project}</strong> shipped <strong>{tag}</strong>. No mail about it?{" "}
        <a href={subscribePath(project)} className="link text-ink">
          Follow the project
        </a>
        , confirm, and ship another.
      </Notice>
    </div>
  );
}

function Empty() {
  return (
    <Message
      icon={Inbox}
      title="No mail yet"
      text="This is the local mailbox. Subscribe to a repository with any address, and the confirmation arrives here, followed by each release."
    >
      <ButtonLink href="/">Follow a repository</ButtonLink>
      <p className="text-small text-muted">
        To send real mail, set <code>RESEND_API_KEY</code> or <code>SMTP_URL</code>.
      </p>
    </Message>
  );
}
