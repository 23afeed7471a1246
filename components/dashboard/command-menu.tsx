import { Command } from "cmdk";
import { ArrowLeftRight, Plus, Search, UserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { Overlay } from "@/components/ui/dialog";
import { sectionsFor } from "./sections";
import { useWorkspace } from "./workspace";

function useCommands(typed: string) {
  const { user, workspace, workspaces, base } = useWorkspace();
  const places = [
    ...sectionsFor({ user, workspace }).map(({ path, ...section }) => ({
      ...section,
      href: `${base}/${path}`,
    })),
    { label: "Account", Icon: UserRound, href: `${base}/account` },
    ...workspaces
      .filter(({ id }) => id !== workspace.id)
      .map(({ id, name }) => ({
        label: `Switch to ${name}`,
        Icon: ArrowLeftRight,
        href: `/dashboard/${id}/inbox`,
      })),
    { label: "New stack", Icon: Plus, href: `${base}/stacks/new` },
    { label: "New workspace", Icon: Plus, href: `${base}/settings/new` },
  ].filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
  if (!typed) return places;

  const text = encodeURIComponent(typed);
  const search = { label: `Search the inbox for “${typed}”`, Icon: Search, href: `${base}/inbox?q=${text}` };
  const follow = { label: `Follow ${typed}`, Icon: Plus, href: `${base}/following?add=${text}` };
  return [...places, ...(typed.includes("/") ? [follow, search] : [search, follow])];
}

export function CommandMenu({ onClose }: { onClose(): void }) {
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const commands = useCommands(typed.trim());
  return (
    <Overlay place="centre" onClose={onClose}>
      <Dialog.Title className="sr-only">Command menu</Dialog.Title>
      <Command
        label="Command"
        shouldFilter={false}
        vimBindings={false}
        loop
        className="flex min-h-0 flex-col"
      >
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={100}
          placeholder="Go to, search, or follow owner/repo"
          className="h-12 w-full shrink-0 border-b px-4 text-base text-ink outline-none placeholder:text-muted sm:text-sm"
        />
        <Command.List className="overflow-y-auto p-1.5">
          {commands.map(({ label, Icon, href }) => (
            <Command.Item
              key={href}
              value={href}
              onSelect={() => {
                onClose();
                router.push(href);
              }}
              className="flex h-control cursor-pointer items-center gap-2.5 rounded-lg px-2.5 text-ink aria-selected:bg-wash"
            >
              <Icon className="text-muted" /> <span className="truncate">{label}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Overlay>
  );
}
