// What the pages that mails link to have in common.
import { Notice } from "@/components/ui/notice";
import { seeOther } from "@/lib/api/handle";
import { log } from "@/lib/platform/log";
import { nullIfMissing } from "./missing";

export interface TokenPageProps {
  params: Promise<{ token: string }>;
  searchParams: Promise<{ failed?: string }>;
}

/** Sends the browser back to the page, which shows how things now stand. */
export async function backToPage(page: string, token: string, work: Promise<void>) {
  const path = `${page}/${encodeURIComponent(token)}`;
  try {
    await work.catch(nullIfMissing);
    return seeOther(path);
  } catch (err) {
    log().error({ err }, "A request failed");
    return seeOther(`${path}?failed=true`);
  }
}

export function Failed() {
  return <Notice tone="error">That did not work, through a fault on our side. Try again.</Notice>;
}
