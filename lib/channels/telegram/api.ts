import { z } from "zod";
import { config } from "@/lib/platform/config";
import type { Post } from "../post-json";

export const botToken = z
  .string("Paste the token that @BotFather gave you.")
  .trim()
  .regex(/^\d{1,20}:[\w-]{20,100}$/, "Paste the whole token: digits, a colon, and about 35 characters.");

export const botCall = (token: string, method: string, body: object): Post => ({
  url: `${config().TELEGRAM_API_URL}/bot${token}/${method}`,
  body,
  trusted: true,
});

export const errorBody = z
  .object({
    description: z.string(),
    parameters: z.object({ retry_after: z.number(), migrate_to_chat_id: z.number() }).partial(),
  })
  .partial()
  .catch({});
