import { Compass, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";

export function Emblem({ icon: Icon }: { icon: LucideIcon }) {
  return (
    <span className="mx-auto grid size-11 place-items-center rounded-xl bg-accent-wash text-accent inset-ring inset-ring-accent/25">
      <Icon className="size-5" />
    </span>
  );
}

interface MessageProps {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  children: ReactNode;
}

/** A page that says one thing and offers the next step. */
export function Message({ icon, title, text, children }: MessageProps) {
  return (
    <Card className="mx-auto mt-4 grid max-w-md grid-cols-1 gap-5 p-6 text-center sm:mt-16 sm:p-8">
      <Emblem icon={icon} />
      <div>
        <h1 className="text-xl font-semibold tracking-tight text-balance text-ink">{title}</h1>
        <p className="mt-2 leading-relaxed text-pretty">{text}</p>
      </div>
      {children}
    </Card>
  );
}

export function NoSuchPage() {
  return (
    <Message
      icon={Compass}
      title="Page not found"
      text="There is nothing at this address. Check that it is complete."
    >
      <ButtonLink href="/">Go to the start page</ButtonLink>
    </Message>
  );
}
