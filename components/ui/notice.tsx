import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { Icon: Info, colours: "bg-wash text-body" },
  warning: { Icon: TriangleAlert, colours: "bg-accent-wash text-accent-ink" },
  error: { Icon: CircleAlert, colours: "bg-danger-wash text-danger" },
};

export function Notice({ tone = "info", children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  const { Icon, colours } = TONES[tone];
  return (
    <div
      role={tone === "error" ? "alert" : undefined}
      className={`flex gap-2.5 rounded-lg px-3 py-2.5 text-left text-small ${colours}`}
    >
      <Icon className="mt-px" />
      <p className="min-w-0">{children}</p>
    </div>
  );
}
