import { listBots } from "@/lib/chat/bots";
import { config } from "@/lib/platform/config";
import { ok, problem, warning, type Check } from "./finding";

function findingOn(channel: string, lacks: string[]) {
  const { BASE_URL } = config();
  if (lacks.length) return problem(`The bot is half configured. Set ${lacks.join(" and ")}.`);
  return BASE_URL.startsWith("https:")
    ? ok(`The bot is installed at ${BASE_URL}/${channel}/install.`)
    : warning("Commands reach the bot only at a public HTTPS address. Set BASE_URL to one.");
}

/** One for each bot that has any of its settings. */
export const botChecks = (): Check[] =>
  listBots()
    .filter(({ settings, lacks }) => lacks.length < settings.length)
    .map(({ channel, title, lacks }) => ({
      service: title,
      mend: "See docs/bots.md.",
      run: async () => [findingOn(channel, lacks)],
    }));
