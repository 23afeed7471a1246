import type { ReactNode } from "react";
import { currentSiteName } from "@/app/site-name";
import { SiteFrame } from "@/components/site/frame";

export default async function SiteLayout({ children }: { children: ReactNode }) {
  return <SiteFrame siteName={await currentSiteName()}>{children}</SiteFrame>;
}
