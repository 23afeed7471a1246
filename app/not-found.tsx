import type { Metadata } from "next";
import { SiteFrame } from "@/components/site/frame";
import { NoSuchPage } from "@/components/site/message";
import { currentSiteName } from "./site-name";

export const metadata: Metadata = { title: "Not found" };

export default async function NotFound() {
  return (
    <SiteFrame siteName={await currentSiteName()}>
      <NoSuchPage />
    </SiteFrame>
  );
}
