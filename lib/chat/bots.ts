import { channels, findChannel } from "@/lib/channels";
import { config } from "@/lib/platform/config";

export const botOf = ({ channel }: { channel: string }) => findChannel(channel)!.bot!;

/** Each bot, with the settings that it lacks. */
export const listBots = () =>
  channels.flatMap(({ id, bot }) =>
    bot
      ? {
          channel: id,
          title: bot.title,
          settings: bot.settings,
          lacks: bot.settings.filter((name) => !config()[name]),
        }
      : [],
  );
