"use client";

import type { ReactNode } from "react";
import { Page } from "@/components/dashboard/page-frame";
import { Tabs } from "@/components/dashboard/tabs";
import { useWorkspace } from "@/components/dashboard/workspace";

export function OperatorPage({ children }: { children: ReactNode }) {
  const path = `${useWorkspace().base}/operator`;
  return (
    <Page title="Operator" description="The whole site, across all workspaces.">
      <Tabs
        label="Operator"
        tabs={[
          { href: path, label: "Status" },
          { href: `${path}/suppressed`, label: "Suppressed addresses" },
          { href: `${path}/newsletters`, label: "Newsletters" },
          { href: `${path}/settings`, label: "Site settings" },
        ]}
      />
      {children}
    </Page>
  );
}
