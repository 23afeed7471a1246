import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "bg-ink text-surface shadow-xs hover:bg-body",
  secondary: "border border-edge bg-surface text-ink shadow-xs hover:bg-wash",
  danger: "bg-danger text-surface shadow-xs hover:opacity-90",
  quiet: "text-muted hover:bg-wash hover:text-ink",
};

const SIZES = {
  small: "min-h-8 px-2.5 text-small",
  normal: "min-h-control px-4 text-sm",
  icon: "size-8 shrink-0",
};

export interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

export const buttonClass = ({ variant = "primary", size = "normal", className = "" }: Look) =>
  `inline-flex cursor-pointer items-center justify-center gap-2 rounded-lg font-medium transition-colors disabled:cursor-default disabled:opacity-50 aria-disabled:cursor-default aria-disabled:opacity-70 ${VARIANTS[variant]} ${SIZES[size]} ${className}`;

export function Button({ variant, size, className, ...props }: Look & ComponentProps<"button">) {
  return <button className={buttonClass({ variant, size, className })} {...props} />;
}

export function ButtonLink({ variant, size, className, ...props }: Look & ComponentProps<"a">) {
  return <a className={buttonClass({ variant, size, className })} {...props} />;
}
