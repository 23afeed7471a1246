import type { Channel } from "./channel";
import { email } from "./email";

export const channels: Channel[] = [email];
