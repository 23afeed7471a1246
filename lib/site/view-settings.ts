import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { typedName } from "@/lib/projects/project-name";
import { loadListed } from "./public-subscribing";
import { siteSettings } from "./settings";

export const settingsView = z.object({
  siteName: z.string(),
  replyTo: z.string().nullable(),
  signUp: z.enum(["open", "domains", "closed"], "Choose open, domains or closed."),
  signUpDomains: z.array(z.string()),
  publicSubscribing: z.enum(["open", "listed", "off"], "Choose open, listed or off."),
  listedProjects: z.array(z.string()),
});

export type SettingsView = z.output<typeof settingsView>;

export async function viewSettings(actor: Actor): Promise<SettingsView> {
  requireOperator(actor);
  const settings = await siteSettings();
  return { ...settings, listedProjects: (await loadListed(settings.listedProjects)).map(typedName) };
}
