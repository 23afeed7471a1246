import Link from "next/link";
import type { ComponentProps } from "react";
import { buttonClass, type Look } from "@/components/ui/button";

/** A button that leads to another page of the dashboard, without a full load. */
export const PageLink = ({
  variant = "secondary",
  size,
  className,
  ...link
}: Look & ComponentProps<typeof Link>) => (
  <Link prefetch={false} className={buttonClass({ variant, size, className })} {...link} />
);
