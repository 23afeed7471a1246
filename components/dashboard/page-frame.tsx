import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";

interface Headed {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A page's heading and column. `narrow` suits forms. */
export function Page({ title, description, actions, narrow, children }: Headed & { narrow?: boolean }) {
  return (
    <div
      className={`mx-auto grid w-full grid-cols-1 gap-5 px-4 pt-6 pb-16 sm:px-8 sm:pt-8 ${narrow ? "max-w-3xl" : "max-w-6xl"}`}
    >
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0">
          <h1 className="text-xl font-semibold tracking-tight text-ink">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** A card with a heading, such as one group of settings. */
export function Section({ title, description, actions, children }: Headed) {
  return (
    <Card className="grid grid-cols-1 content-start gap-4 p-4 sm:p-5">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="text-base font-semibold text-ink">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </Card>
  );
}
