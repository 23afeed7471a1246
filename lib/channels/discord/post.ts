import { hash } from "node:crypto";
import { Routes, type APIMessage } from "discord-api-types/v10";
import { callDiscord } from "./api";
import { discordMessage } from "../discord-markup";

const NONCE_LENGTH = 25;

/** For a few minutes, a repeat with the same key gets the first message back. */
export const postOnce = (channelId: string, key: string, text: string, more?: object) =>
  callDiscord<APIMessage>("POST", Routes.channelMessages(channelId), {
    ...discordMessage(text),
    nonce: hash("sha1", key).slice(0, NONCE_LENGTH),
    enforce_nonce: true,
    ...more,
  });
