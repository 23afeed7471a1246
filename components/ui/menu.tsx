"use client";

import { Ellipsis } from "lucide-react";
import Link from "next/link";
import { DropdownMenu } from "radix-ui";
import { useState, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { Button } from "./button";

interface MenuProps extends Omit<DropdownMenu.DropdownMenuProps, "modal"> {
  trigger: ReactElement;
  align?: "start" | "end";
}

export function Menu({ trigger, align = "end", children, ...root }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false} {...root}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-72 min-w-52 overflow-y-auto rounded-xl border bg-surface p-1 shadow-lg outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** A row's "…" menu. Until its first use it is only a button, so that a table of them renders quickly. */
export function RowMenu({ label, children }: { label: string; children: ReactNode }) {
  const [used, setUsed] = useState(false);
  const button = (
    <Button variant="quiet" size="icon" aria-label={label} aria-haspopup="menu" onClick={() => setUsed(true)}>
      <Ellipsis />
    </Button>
  );
  if (!used) return button;
  return (
    <Menu trigger={button} defaultOpen>
      {children}
    </Menu>
  );
}

const menuItemClass =
  "flex min-h-8 w-full cursor-pointer items-center gap-2 rounded-lg px-2 text-left outline-none select-none data-disabled:cursor-default data-disabled:opacity-50 data-highlighted:bg-wash";

export function MenuItem({ danger, ...item }: { danger?: boolean } & DropdownMenu.DropdownMenuItemProps) {
  return (
    <DropdownMenu.Item className={`${menuItemClass} ${danger ? "text-danger" : "text-ink"}`} {...item} />
  );
}

export function MenuLink(link: ComponentProps<typeof Link>) {
  return (
    <MenuItem asChild>
      <Link prefetch={false} {...link} />
    </MenuItem>
  );
}

export const MenuSeparator = () => <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
