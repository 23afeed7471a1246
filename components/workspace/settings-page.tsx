import type { ReactNode } from "react";
import { Page } from "@/components/dashboard/page-frame";
import { Tabs } from "@/components/dashboard/tabs";
import type { WorkspaceView } from "@/lib/workspaces/workspaces";

export function SettingsPage({ workspace, children }: { workspace: WorkspaceView; children: ReactNode }) {
  const base = `/dashboard/${workspace.id}/settings`;
  const tabs = [
    { href: base, label: "General" },
    { href: `${base}/members`, label: "Members" },
    { href: `${base}/feed`, label: "Feed" },
    ...(workspace.role === "owner" ? [{ href: `${base}/api-keys`, label: "API keys" }] : []),
  ];
  return (
    <Page title="Settings" narrow>
      <Tabs label="Settings" tabs={tabs} />
      {children}
    </Page>
  );
}
