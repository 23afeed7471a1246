import { Check, ChevronsUpDown, LogOut, Plus, Search, UserRound } from "lucide-react";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import { useRef } from "react";
import { Kbd } from "@/components/ui/kbd";
import { Menu, MenuItem, MenuLink, MenuSeparator } from "@/components/ui/menu";
import { sectionsFor } from "./sections";
import { useWorkspace } from "./workspace";

const ROW =
  "flex h-control w-full cursor-pointer items-center gap-2.5 rounded-lg px-2 text-left hover:bg-line/50";

/** Drawn by CSS, so that the letter is no part of its button's text. */
function Initial({ of, className }: { of: string; className: string }) {
  return (
    <span
      aria-hidden
      className={`grid size-5 shrink-0 place-items-center text-xs font-semibold uppercase before:content-[attr(data-initial)] ${className}`}
      data-initial={[...of][0]}
    />
  );
}

function WorkspaceSwitcher() {
  const { workspace, workspaces, base } = useWorkspace();
  const trigger = (
    <button className={`${ROW} font-medium text-ink`} aria-label={`Workspace: ${workspace.name}`}>
      <Initial of={workspace.name} className="rounded-md bg-ink text-surface" />
      <span className="flex-1 truncate">{workspace.name}</span>
      <ChevronsUpDown className="text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {workspaces.map(({ id, name }) => (
        <MenuLink key={id} href={`/dashboard/${id}/inbox`}>
          <Initial of={name} className="rounded-md bg-line" />
          <span className="flex-1 truncate">{name}</span>
          {id === workspace.id && <Check />}
        </MenuLink>
      ))}
      <MenuSeparator />
      <MenuLink href={`${base}/settings/new`}>
        <Plus className="mx-0.5" /> New workspace
      </MenuLink>
    </Menu>
  );
}

function UserMenu() {
  const { user, base } = useWorkspace();
  const signOut = useRef<HTMLFormElement>(null);
  const name = user.email ?? user.name ?? "Operator";
  const trigger = (
    <button className={ROW} aria-label={`Signed in as ${name}`}>
      <Initial of={name} className="rounded-full bg-accent-wash text-accent-ink ring ring-accent/25" />
      <span className="truncate">{name}</span>
    </button>
  );
  return (
    <>
      <form ref={signOut} method="post" action="/logout" hidden />
      <Menu trigger={trigger} align="start">
        <MenuLink href={`${base}/account`}>
          <UserRound /> Account
        </MenuLink>
        <MenuItem onSelect={() => signOut.current!.submit()}>
          <LogOut /> Sign out
        </MenuItem>
      </Menu>
    </>
  );
}

export function Sidebar({ unread, onSearch }: { unread: number; onSearch(): void }) {
  const { siteName, user, workspace, base } = useWorkspace();
  const current = useSelectedLayoutSegment();
  return (
    <div className="flex h-full flex-col gap-1 overflow-y-auto p-3">
      <p className="flex h-9 shrink-0 items-center gap-2.5 px-2 font-semibold tracking-tight text-ink">
        <span className="size-5 shrink-0 rounded-[5px] bg-[url(/icon.svg)] bg-cover dark:ring dark:ring-edge" />
        <span className="truncate">{siteName}</span>
      </p>
      <WorkspaceSwitcher />
      <button onClick={onSearch} className={`${ROW} text-muted`}>
        <Search className="mx-0.5" /> <span className="flex-1">Search</span>
        <span className="max-lg:hidden">
          <Kbd>Ctrl K</Kbd>
        </span>
      </button>
      <nav aria-label="Sections" className="mt-2 flex flex-1 flex-col gap-0.5">
        {sectionsFor({ user, workspace }).map(({ path, label, Icon }) => (
          <Link
            key={path}
            href={`${base}/${path}`}
            prefetch={false}
            aria-current={path === current ? "page" : undefined}
            className={`${ROW} font-medium aria-[current]:bg-line/70 aria-[current]:text-ink`}
          >
            <Icon className="mx-0.5 text-muted" />
            <span className="flex-1">{label}</span>
            {path === "inbox" && unread > 0 && (
              <span className="text-xs tabular-nums">
                {unread > 99 ? "99+" : unread} <span className="sr-only">unread</span>
              </span>
            )}
          </Link>
        ))}
      </nav>
      <UserMenu />
    </div>
  );
}
