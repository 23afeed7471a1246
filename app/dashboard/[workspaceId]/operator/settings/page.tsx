import type { WorkspacePageProps } from "@/app/dashboard/viewer";
import { OperatorPage } from "@/components/operator/frame";
import { SiteSettings } from "@/components/operator/site-settings";
import { viewSettings } from "@/lib/site/view-settings";
import { operatorViewer } from "../operator-viewer";

export const metadata = { title: "Site settings" };

export default async function SiteSettingsPage(props: WorkspacePageProps) {
  const settings = await viewSettings(await operatorViewer(props));
  return (
    <OperatorPage>
      <SiteSettings settings={settings} />
    </OperatorPage>
  );
}
