"use client";

import { useState } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CopyButton } from "@/components/ui/copy-button";

const CHANGES = {
  Replace: { method: "POST", success: "Replaced" },
  Revoke: { method: "DELETE", success: "Revoked" },
} as const;

export function FeedLink({ url }: { url: string | null }) {
  const path = `${useWorkspace().api}/feed`;
  const { call, pending } = useCall();
  const [asked, setAsked] = useState<keyof typeof CHANGES>();
  const create = (
    <Button aria-disabled={pending} onClick={() => pending || call("POST", path)}>
      Create a link
    </Button>
  );
  return (
    <Section
      title="Atom feed"
      description="Everything this workspace follows, with its rules applied, for your feed reader."
      actions={!url && create}
    >
      {url && (
        <>
          <div className="flex items-center gap-3 rounded-lg bg-wash p-3">
            <code className="min-w-0 flex-1 text-small break-all text-ink select-all">{url}</code>
            <CopyButton text={url} />
          </div>
          <div className="flex flex-wrap items-center gap-2">
            <p className="flex-1 basis-72 text-small text-muted">
              Anyone who has this link can read the feed. It is yours alone, and ends if you leave the
              workspace.
            </p>
            {(["Replace", "Revoke"] as const).map((change) => (
              <Button key={change} variant="secondary" size="small" onClick={() => setAsked(change)}>
                {change}
              </Button>
            ))}
          </div>
        </>
      )}
      {asked && (
        <ConfirmDialog
          title={`${asked} this link?`}
          action={asked}
          onConfirm={() => call(CHANGES[asked].method, path, undefined, { success: CHANGES[asked].success })}
          onClose={() => setAsked(undefined)}
        >
          Feed readers that use it stop getting releases at once.
        </ConfirmDialog>
      )}
    </Section>
  );
}
