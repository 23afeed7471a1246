import type { Channel } from "./channel";
import { email } from "./email";

export const channels: Channel[] = [email];

export const findChannel = (id: string) => channels.find((channel) => channel.id === id);

// For the local mailbox, which is a transport of mail that needs the database.
export { mailsOf, type Mail, type MailTemplate } from "./email/mail";
export { sender } from "./email/mail";
