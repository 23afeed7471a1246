import type { ComponentProps } from "react";

export function Card({ className = "", ...props }: ComponentProps<"div">) {
  return <div className={`min-w-0 rounded-xl border bg-surface shadow-card ${className}`} {...props} />;
}
