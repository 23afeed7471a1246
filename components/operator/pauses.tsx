"use client";

import { useState } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Status } from "@/lib/operator/view-status";
import { counted } from "@/lib/utils/figures";
import { providerName } from "./words";

export function Pauses({ status: { mailTransport, advisories, pauses } }: { status: Status }) {
  const { call, pending } = useCall();
  const [resuming, setResuming] = useState<string | null>(null);
  const tryNow = (provider: string) =>
    call("POST", "/api/v1/operator/resume", { provider }, { success: "The pause is ended" });

  return (
    <>
      {mailTransport === "none" && (
        <Notice tone="error">
          Mail has no way out, and waits. Set RESEND_API_KEY or SMTP_URL, and restart.
        </Notice>
      )}
      {mailTransport === "mailbox" && (
        <Notice>
          Mail goes to the local mailbox. To send it, set RESEND_API_KEY or SMTP_URL, and restart.
        </Notice>
      )}
      {advisories.failing > 0 && (
        <Notice tone="warning">
          {counted(advisories.failing, "stack")} could not be fully checked for advisories.{" "}
          {advisories.reason}
        </Notice>
      )}
      {pauses.length > 0 && (
        <Section title="Paused" description="Work waits meanwhile, and nothing is lost.">
          <ul className="grid grid-cols-1 gap-2">
            {pauses.map(({ provider, reason, until, canTryNow }) => (
              <li key={provider} className="flex flex-wrap items-center gap-3 rounded-lg bg-accent-wash p-3">
                <div className="min-w-0 flex-1 basis-56">
                  <strong>{providerName(provider)}</strong>
                  <p className="text-small">
                    {reason}{" "}
                    {until ? (
                      <>
                        The pause ends <RelativeTime time={until} due />.
                      </>
                    ) : (
                      "It stays paused until you resume it."
                    )}
                  </p>
                </div>
                {canTryNow && (
                  <Button
                    variant="secondary"
                    size="small"
                    disabled={pending}
                    onClick={() => (until ? tryNow(provider) : setResuming(provider))}
                  >
                    {until ? "Try now" : "Resume"}
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {resuming && (
        <ConfirmDialog
          title="Resume sending?"
          action="Resume sending"
          onConfirm={() => tryNow(resuming)}
          onClose={() => setResuming(null)}
        >
          Everything that is waiting goes out. If the site ran on after the backup was made, people may hear
          of releases twice: <code>shipbell resume --discard-queued</code> drops those messages instead.
        </ConfirmDialog>
      )}
    </>
  );
}
