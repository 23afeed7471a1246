import { currentDemo } from "@/app/demo";
import type { MailRoute } from "@/components/site/mail-notice";
import { config } from "@/lib/platform/config";

export const mailRoute = (): MailRoute => ({
  transport: config().mailTransport,
  mailboxPath: currentDemo()?.mailboxPath,
});
