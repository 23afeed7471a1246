import type { Metadata } from "next";
import { SiteFrame } from "@/components/site/frame";
import { NoSuchPage } from "@/components/site/message";
import { hasSession } from "@/app/has-session";
import { currentSiteName } from "./site-name";

export const metadata: Metadata = { title: "Not found" };

export default async function NotFound() {
  return (
    <SiteFrame siteName={await currentSiteName()} hasSession={await hasSession()}>
      <NoSuchPage />
    </SiteFrame>
  );
}
