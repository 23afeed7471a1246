import { useState, type ReactNode } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CopyButton } from "@/components/ui/copy-button";
import { SecretDialog } from "@/components/ui/secret-dialog";
import type { SyncKey } from "@/lib/stacks/sync/replies";
import type { StackView } from "@/lib/stacks/views/view-stack";
import { useStackPaths } from "../paths";
import { UpdateSheet } from "../update-sheet";

const small = { variant: "secondary", size: "small" } as const;

const Way = ({ title, text, children }: { title: string; text: ReactNode; children?: ReactNode }) => (
  <div className="flex flex-wrap items-center gap-2 border-t pt-4">
    <div className="min-w-0 flex-1 basis-64">
      <h3 className="font-medium text-ink">{title}</h3>
      <p className="text-small text-muted">{text}</p>
    </div>
    {children}
  </div>
);

function FromCi({ stack, command }: { stack: StackView; command: string }) {
  const path = `${useStackPaths(stack.id).api}/key`;
  const isOwner = useWorkspace().workspace.role === "owner";
  const { call, pending } = useCall();
  const [made, setMade] = useState<SyncKey | null>(null);
  const [asking, setAsking] = useState<"Replace" | "Revoke">();

  async function makeKey() {
    const reply = await call<SyncKey>("POST", path);
    setMade(reply);
    return reply;
  }

  const text = stack.hasSyncKey
    ? "Run this after each build, with the stack's key in SHIPBELL_KEY."
    : `${isOwner ? "Make" : "Ask an owner for"} a key that can sync this stack and do nothing else. Then run this after each build.`;
  return (
    <Way title="From CI" text={text}>
      {isOwner && !stack.hasSyncKey && (
        <Button {...small} disabled={pending} onClick={makeKey}>
          Make a key
        </Button>
      )}
      {isOwner &&
        stack.hasSyncKey &&
        (["Replace", "Revoke"] as const).map((verb) => (
          <Button key={verb} {...small} onClick={() => setAsking(verb)}>
            {verb} key
          </Button>
        ))}
      <div className="mt-1 flex w-full items-start gap-3 rounded-lg border bg-canvas p-3">
        <code className="min-w-0 flex-1 text-small/relaxed">{command}</code>
        <CopyButton text={command} />
      </div>
      {asking && (
        <ConfirmDialog
          title={`${asking} the key?`}
          action={`${asking} key`}
          onConfirm={
            asking === "Replace" ? makeKey : () => call("DELETE", path, undefined, { success: "Revoked" })
          }
          onClose={() => setAsking(undefined)}
        >
          CI that uses the present key can no longer sync this stack.
        </ConfirmDialog>
      )}
      {made && (
        <SecretDialog title="The stack's key" secret={made.key} onClose={() => setMade(null)}>
          Keep it among your CI&apos;s secrets as SHIPBELL_KEY, where the curl line reads it.
        </SecretDialog>
      )}
    </Way>
  );
}

export function Syncing({ stack, command }: { stack: StackView; command: string }) {
  const { api } = useStackPaths(stack.id);
  const { call, pending } = useCall();
  const [way, setWay] = useState<"files" | "repository">();
  const { repository } = stack;
  const disconnect = () =>
    call("DELETE", `${api}/repository`, undefined, { success: "Disconnected. Its dependencies stay." });
  return (
    <div id="sync">
      <Section
        title="Syncing"
        description="Keep the stack current. A sync never touches what you follow by hand."
      >
        {repository ? (
          <Way
            title={`From ${repository}`}
            text="Its files are read again when they change. Disconnect it to sync from files or from CI."
          >
            <Button {...small} onClick={() => setWay("repository")}>
              Change
            </Button>
            <Button {...small} disabled={pending} onClick={disconnect}>
              Disconnect
            </Button>
          </Way>
        ) : (
          <>
            <FromCi stack={stack} command={command} />
            <Way
              title="From a GitHub repository"
              text="A public one, whose files are found and read again when they change."
            >
              <Button {...small} onClick={() => setWay("repository")}>
                Choose repository
              </Button>
            </Way>
            <Way title="By hand" text="Drop the files whenever they change.">
              <Button {...small} onClick={() => setWay("files")}>
                Choose files
              </Button>
            </Way>
          </>
        )}
        {way && <UpdateSheet stack={stack} way={way} onClose={() => setWay(undefined)} />}
      </Section>
    </div>
  );
}
