import { z } from "zod";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { answered, postJson, silence } from "../post-json";
import { botCall, botToken, errorBody } from "./api";

const inChat = z.object({
  chat: z.object({ id: z.number(), title: z.string().optional(), first_name: z.string().optional() }),
});
const update = z
  .object({ message: inChat, channel_post: inChat, my_chat_member: inChat })
  .partial()
  .catch({});
const updates = z.object({ result: z.array(update) }).catch({ result: [] });

/** The chats that the bot heard from in the last day. With no offset, the updates stay for whoever else reads them. */
export async function findChats(input: unknown) {
  const { token } = validate(z.object({ token: botToken }), input);
  const { status, json } = await postJson(botCall(token, "getUpdates", {})).catch((error: unknown) => {
    throw invalidField("token", silence("Telegram", error));
  });
  if (status === 401 || status === 404) throw invalidField("token", "Telegram does not know this token.");
  if (status === 409)
    throw invalidField("chat", "Another program reads this bot's messages. Type the chat's id.");
  if (status !== 200)
    throw invalidField("token", answered("Telegram", status, errorBody.parse(json).description));

  const chats = updates.parse(json).result.flatMap((each) => Object.values(each).map(({ chat }) => chat));
  if (chats.length === 0)
    throw invalidField(
      "chat",
      "The bot has heard from no chat. Send it /start, or add it to a group, and try again.",
    );
  const names = new Map(
    chats.reverse().map(({ id, title, first_name }) => [String(id), title ?? first_name]),
  );
  return [...names].map(([value, name]) => ({ value, label: name ?? value }));
}
