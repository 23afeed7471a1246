import { db } from "@/lib/platform/db";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { projectName } from "@/lib/projects/project-name";
import { activate, withParties } from "@/lib/subscriptions/activate";

/** An active subscription for any destination, with no confirmation. */
export async function subscribeDestination(destinationId: number, name: string, rule = {}) {
  const actor = { kind: "operator" } as const;
  const { id: projectId } = await lookUpProject(actor, projectName.parse(name));
  const subscription = await db().subscription.create({
    data: { destinationId, projectId, status: "pending" },
    ...withParties,
  });
  await activate(actor, subscription, rule, async () => true);
  return subscription.id;
}

export const suppress = (email: string) =>
  db().address.upsert({
    where: { email },
    create: { email, allowanceFullAt: new Date(), suppressedAt: new Date(), suppressedFor: "It bounced." },
    update: { suppressedAt: new Date(), suppressedFor: "It bounced." },
  });

export const verifyTokenIn = (mail?: { text?: string }) =>
  /\/verify\/([0-9a-f]{64})/.exec(mail?.text ?? "")?.[1];
