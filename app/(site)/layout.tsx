import type { ReactNode } from "react";
import { hasSession } from "@/app/has-session";
import { currentSiteName } from "@/app/site-name";
import { SiteFrame } from "@/components/site/frame";

export default async function SiteLayout({ children }: { children: ReactNode }) {
  return (
    <SiteFrame siteName={await currentSiteName()} hasSession={await hasSession()}>
      {children}
    </SiteFrame>
  );
}
