import { listBots } from "@/lib/chat/bots";
import { AppError } from "@/lib/errors";

/** Nobody is sent to install a bot that could not work. */
export function requireBot(id: string) {
  const { title, lacks } = listBots().find(({ channel }) => channel === id)!;
  if (lacks.length)
    throw new AppError("not_found", {
      message: `This site has no ${title} bot. Its operator must set ${lacks.join(", ")}.`,
    });
}
