import type { ReactNode } from "react";
import { Button } from "./button";
import { CopyButton } from "./copy-button";
import { Actions, Dialog } from "./dialog";

interface Props {
  title: string;
  secret: string;
  onClose(): void;
  /** How to use it. */
  children: ReactNode;
}

export const SecretDialog = ({ title, secret, onClose, children }: Props) => (
  <Dialog title={title} description="It is shown only this once." onClose={onClose}>
    <div className="grid grid-cols-1 gap-4">
      <div className="flex items-center gap-3 rounded-lg bg-wash p-3">
        <code className="min-w-0 break-all text-ink select-all">{secret}</code>
        <CopyButton text={secret} />
      </div>
      <p className="text-small text-muted">{children}</p>
      <Actions>
        <Button onClick={onClose}>Done</Button>
      </Actions>
    </div>
  </Dialog>
);
