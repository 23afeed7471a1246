import pTimeout from "p-timeout";
import { cache } from "react";
import { SECOND } from "@/lib/platform/clock";
import { siteSettings } from "@/lib/site/settings";

/** Never fails, because the error and 404 pages show it while the database is down. */
export const currentSiteName = cache(() =>
  pTimeout(siteSettings(), { milliseconds: 2 * SECOND }).then(
    ({ siteName }) => siteName,
    () => "Shipbell",
  ),
);
