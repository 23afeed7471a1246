import { db, type Installation } from "@/lib/platform/db";

export type SiteSettings = Omit<Installation, "id" | "secretFingerprint">;

const DEFAULTS: SiteSettings = {
  siteName: "Shipbell",
  replyTo: null,
  signUp: "open",
  signUpDomains: [],
  publicSubscribing: "open",
  listedProjects: [],
};

/** What the operator has chosen. */
export const siteSettings = async (): Promise<SiteSettings> =>
  (await db().installation.findFirst({ omit: { id: true, secretFingerprint: true } })) ?? DEFAULTS;
