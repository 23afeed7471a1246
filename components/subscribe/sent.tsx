import { MailCheck } from "lucide-react";
import { subscribePath } from "@/components/project/paths";
import { MailNotice } from "@/components/site/mail-notice";
import { Emblem } from "@/components/site/message";
import { ButtonLink } from "@/components/ui/button";
import type { FormState } from "./form-values";

// The form that had the focus is gone, and a screen reader would be left nowhere.
const takeFocus = (heading: HTMLElement | null) => heading?.focus();

/** The same whatever is known of the address. */
export function Sent({ email, project, source, mail }: NonNullable<FormState["sent"]>) {
  return (
    <div className="grid grid-cols-1 gap-5 p-6 text-center sm:p-8">
      <Emblem icon={MailCheck} />
      <div>
        <h2
          ref={takeFocus}
          tabIndex={-1}
          className="text-xl font-semibold tracking-tight text-ink outline-none"
        >
          Check your inbox
        </h2>
        <p className="mt-2 leading-relaxed text-pretty">
          You are <strong>not subscribed yet</strong>. Open the link in our mail to <strong>{email}</strong>{" "}
          to follow <strong>{project}</strong>.
        </p>
      </div>
      <MailNotice {...mail} />
      <ButtonLink href="/" variant="secondary">
        Follow another project
      </ButtonLink>
      <p className="text-small text-muted">
        Mistyped the address?{" "}
        <a href={subscribePath(project, source)} className="link hover:text-ink">
          Try again
        </a>
      </p>
    </div>
  );
}
