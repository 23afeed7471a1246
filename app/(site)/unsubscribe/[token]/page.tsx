import type { Metadata } from "next";
import { nullIfMissing } from "@/app/(site)/missing";
import type { TokenPageProps } from "@/app/(site)/token-page";
import { subscribePath } from "@/components/project/paths";
import { BadLink } from "@/components/site/bad-link";
import { viewReaderLink } from "@/lib/newsletters/readers/links";
import { viewDigestLink } from "@/lib/pace/digest-link";
import { viewUnsubscription } from "@/lib/subscriptions/unsubscribe";
import { LeaveDigest } from "./digest";
import { Leave } from "./leave";

export const metadata: Metadata = { title: "Unsubscribe", robots: { index: false } };

const BAD_LINK = (
  <BadLink
    title="This link is invalid"
    text="Check that you copied all of it, or use the unsubscribe link at the foot of the newest mail that we sent you."
  />
);

export default async function UnsubscribePage({ params, searchParams }: TokenPageProps) {
  const { token } = await params;
  const attempt = { path: `/unsubscribe/${token}`, failed: !!(await searchParams).failed };
  const reader = await viewReaderLink(token);
  if (reader) {
    const { id, name, signUp } = reader.topic;
    return (
      <Leave
        {...attempt}
        view={reader}
        what={<strong>{name}</strong>}
        formPath={signUp && `/newsletters/${id}`}
      />
    );
  }
  const digest = await viewDigestLink(token).catch(nullIfMissing);
  if (digest) return <LeaveDigest {...attempt} view={digest} />;
  const view = await viewUnsubscription(token).catch(nullIfMissing);
  if (!view) return BAD_LINK;

  const formPath = view.publicSource && subscribePath(view.name, view.publicSource);
  const what = (
    <>
      {view.isStack ? "news of the stack" : "releases of"} <strong>{view.name}</strong>
    </>
  );
  return (
    <Leave {...attempt} {...{ view, what, formPath }}>
      {view.isOwn && formPath && (
        <p className="text-small text-muted">
          Too much mail?{" "}
          <a href={formPath} className="link hover:text-ink">
            Choose fewer releases
          </a>
        </p>
      )}
    </Leave>
  );
}
