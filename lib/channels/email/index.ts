import { config } from "@/lib/platform/config";
import type { Channel } from "../channel";
import { renderTemplate, type MailTemplate } from "./mail";
import { resend } from "./resend";
import { smtp } from "./smtp";

export const email: Channel<MailTemplate> = {
  id: "email",
  render: renderTemplate,
  transport: () => [resend, smtp].find(({ id }) => id === config().mailTransport) ?? null,
  needs: "RESEND_API_KEY or SMTP_URL",
};
