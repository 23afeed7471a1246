import type { Metadata } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { DemoBanner } from "@/components/site/demo-banner";
import { currentDemo } from "./demo";
import { currentSiteName } from "./site-name";
import "./globals.css";

// One build serves any settings, so no page is rendered ahead of a request.
export const dynamic = "force-dynamic";

export async function generateMetadata(): Promise<Metadata> {
  const siteName = await currentSiteName();
  return {
    title: { default: `${siteName}: release alerts by email`, template: `%s · ${siteName}` },
    description: "Hear when the software you depend on ships: once, soon, and only what you asked for.",
  };
}

const inter = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  variable: "--font-inter",
});

export default function RootLayout({ children }: { children: ReactNode }) {
  const demo = currentDemo();
  return (
    <html lang="en" className={inter.variable}>
      <body className="flex min-h-dvh flex-col bg-canvas text-sm wrap-anywhere text-body antialiased has-data-dashboard:h-dvh">
        {demo && <DemoBanner demo={demo} />}
        {children}
      </body>
    </html>
  );
}
