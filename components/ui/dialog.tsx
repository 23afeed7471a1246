"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";

const PLACES = {
  centre: "inset-x-4 top-[12dvh] mx-auto max-h-[80dvh] max-w-md rounded-xl border",
  right: "inset-y-0 right-0 w-full max-w-lg sm:border-l",
  wide: "inset-y-0 right-0 w-full max-w-4xl sm:border-l",
  left: "inset-y-0 left-0 w-72 border-r",
};

interface OverlayProps {
  place: keyof typeof PLACES;
  onClose(): void;
  /** Must hold a `Dialog.Title`. */
  children: ReactNode;
}

/** Open for as long as it is rendered. Focus then returns to where it was. */
export function Overlay({ place, onClose, children }: OverlayProps) {
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | undefined);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener?.focus()}
          className={`fixed z-40 flex flex-col bg-surface shadow-xl outline-none ${PLACES[place]}`}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface PanelProps extends Omit<OverlayProps, "place"> {
  title: string;
  description?: ReactNode;
}

function Panel({ title, description, children, ...overlay }: PanelProps & OverlayProps) {
  return (
    <Overlay {...overlay}>
      <div className="border-b py-4 pr-14 pl-5">
        <Radix.Title className="text-base font-semibold text-ink">{title}</Radix.Title>
        {description && <p className="mt-0.5 text-muted">{description}</p>}
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto p-5">{children}</div>
      {/* Last, so that focus starts on the first field. */}
      <Radix.Close asChild>
        <Button variant="quiet" size="icon" aria-label="Close" className="absolute top-3 right-3">
          <X />
        </Button>
      </Radix.Close>
    </Overlay>
  );
}

export const Dialog = (props: PanelProps) => <Panel place="centre" {...props} />;

export const Sheet = ({ wide, ...props }: PanelProps & { wide?: boolean }) => (
  <Panel place={wide ? "wide" : "right"} {...props} />
);

/** The buttons at the end of a form. */
export const Actions = ({ onCancel, children }: { onCancel?(): void; children: ReactNode }) => (
  <div className="flex flex-wrap justify-end gap-2 pt-1">
    {onCancel && (
      <Button type="button" variant="secondary" onClick={onCancel}>
        Cancel
      </Button>
    )}
    {children}
  </div>
);

/** The same, kept in view at the foot of a long dialog or sheet. */
export const StickyActions = (props: ComponentProps<typeof Actions>) => (
  <div className="sticky -bottom-5 -mx-5 -mb-5 rounded-b-xl border-t bg-surface px-5 pt-2 pb-3">
    <Actions {...props} />
  </div>
);
