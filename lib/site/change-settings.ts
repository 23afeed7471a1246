import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField, isAppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { secretFingerprint } from "@/lib/platform/secrets";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { findNamed, projectName } from "@/lib/projects/project-name";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { loadListed, requireListable } from "./public-subscribing";
import { siteSettings } from "./settings";
import { settingsView, viewSettings } from "./view-settings";

const list = z.array(z.string().trim().max(300, "An entry is too long.")).max(100, "List at most 100.");

export const settingsChange = z
  .strictObject({
    siteName: z
      .string()
      .trim()
      .min(1, "Enter a name.")
      .max(60, "Use at most 60 characters.")
      .refine((name) => !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(name), "Use one line of text."),
    replyTo: emailAddress.nullable(),
    signUp: settingsView.shape.signUp,
    signUpDomains: list,
    publicSubscribing: settingsView.shape.publicSubscribing,
    listedProjects: list.describe("Names or links."),
  })
  .partial()
  .meta({ example: { siteName: "Shipbell", signUp: "open" } });

/** Spelled as it will be in the addresses that it is compared with. */
function domainOf(text: string) {
  const email = emailAddress.safeParse(`x@${text.replace(/^@/, "")}`).data;
  if (!email) throw invalidField("signUpDomains", `${text} is not a domain such as example.com.`);
  return email.split("@")[1]!;
}

/** Only names that are new to the list are looked up. */
async function projectIds(actor: Actor, names: string[], listedIds: number[]) {
  const listed = await loadListed(listedIds);
  const ids = new Set<number>();
  for (const text of names) {
    const given = projectName.safeParse(text).data;
    if (!given) throw invalidField("listedProjects", `${text} is not a project's name or link.`);
    requireListable(given, "listedProjects");
    const project =
      findNamed(listed, given) ??
      (await lookUpProject(actor, given).catch((error: unknown) => {
        throw isAppError(error) ? invalidField("listedProjects", `${given.name}: ${error.message}`) : error;
      }));
    ids.add(project.id);
  }
  return [...ids];
}

/** Changes the fields that are given, all or none. */
export async function changeSettings(actor: Actor, input: unknown) {
  requireOperator(actor);
  const given = validate(settingsChange, input);
  const before = await siteSettings();
  const change = {
    ...given,
    signUpDomains: given.signUpDomains && [...new Set(given.signUpDomains.map(domainOf))],
    listedProjects:
      given.listedProjects && (await projectIds(actor, given.listedProjects, before.listedProjects)),
  };
  const after = { ...before, ...given };
  if (after.signUp === "domains" && !(change.signUpDomains ?? before.signUpDomains).length)
    throw invalidField("signUpDomains", "List at least one domain.");
  if (after.publicSubscribing === "listed" && !(change.listedProjects ?? before.listedProjects).length)
    throw invalidField("listedProjects", "List at least one project.");

  await db().installation.upsert({
    where: { id: 1 },
    create: { ...change, secretFingerprint: secretFingerprint() },
    update: change,
  });
  return viewSettings(actor);
}
