import { HOUR } from "@/lib/platform/clock";

/** In one command. */
export const MOST_NAMES = 50;
/** Of one Slack workspace or Discord server. */
export const MOST_CHANNELS = 500;
/** Of one Slack workspace or Discord server, clicks in App Home included. */
export const COMMANDS = { count: 1000, per: HOUR };
