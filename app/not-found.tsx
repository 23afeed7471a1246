import type { Metadata } from "next";
import { SiteFrame } from "@/components/site/frame";
import { NoSuchPage } from "@/components/site/message";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound() {
  return (
    <SiteFrame>
      <NoSuchPage />
    </SiteFrame>
  );
}
