import { layOut } from "@/emails/digest-mail";
import type { Channel } from "@/lib/channels/channel";
import type { DigestHeading } from "@/lib/channels/content";
import type { Gathered } from "@/lib/delivery/gather";
import { byProject } from "@/lib/delivery/together";
import { ago, DAY, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { deriveToken, hashToken } from "@/lib/platform/secrets";
import { siteSettings } from "@/lib/site/settings";
import { headingOf } from "./heading";
import { createSectionLoader, inDigestOrder } from "./load-sections";

interface Link {
  tokenHash: string;
  destinationId: number;
  subscriptionIds: number[];
}

const storeLinks = (links: Link[]) => db().$executeRaw`
  INSERT INTO "DigestLink" ("tokenHash", "destinationId", "subscriptionIds", "createdAt")
  SELECT decode("tokenHash", 'hex'), id, "subscriptionIds", ${now()}
  FROM jsonb_to_recordset(${JSON.stringify(links)}::jsonb) AS link("tokenHash" text, "destinationId" int, "subscriptionIds" int[])
  JOIN "Destination" ON id = "destinationId" ON CONFLICT DO NOTHING`;

const LINKS_LAST = 90 * DAY;

export const forgetDigestLinks = () =>
  db().digestLink.deleteMany({ where: { createdAt: { lt: ago(LINKS_LAST) } } });

/** For one run of sending. Given a batch's messages, it prepares those that are digests or summaries. */
export function createDigester(channel: Channel) {
  const loadSections = createSectionLoader(!!channel.chat?.complete);

  return async (messages: Gathered[][]) => {
    const headings = new Map<Gathered[], DigestHeading>();
    for (const members of messages) {
      const heading = headingOf(channel, members);
      if (heading) headings.set(members, heading);
    }
    if (headings.size === 0) return null;
    const sectionOf = await loadSections([...headings.keys()].flat());
    const site = await siteSettings();
    const links: Link[] = [];

    return {
      /** Null for a message that is neither. With no `token`, its link is that of its subscription, like any other news. */
      async render(members: Gathered[]) {
        const heading = headings.get(members);
        if (!heading) return null;
        const parts = byProject(members)
          .map((own) => ({
            subscriptionIds: own.map(({ subscriptionId }) => subscriptionId),
            section: sectionOf(own),
          }))
          .sort((a, b) => inDigestOrder(a.section, b.section));
        const sections = parts.map(({ section }) => section);
        const { destinationId, target, stackId, subscriptionId } = members[0]!;
        const ofOneStack = !!stackId && members.every((each) => each.subscriptionId === subscriptionId);
        const template = await channel.render({ kind: "digest", sections, heading, ofOneStack }, site);
        if (channel.chat || ofOneStack) return { template };

        const token = deriveToken(`digest:${members.map(({ id }) => id).join()}:${target}`);
        const named = parts.slice(0, layOut(sections).named);
        const subscriptionIds = [...new Set(named.flatMap((part) => part.subscriptionIds))];
        links.push({ tokenHash: hashToken(token).toString("hex"), destinationId, subscriptionIds });
        return { template, token };
      },
      storeLinks: async () => links.length && storeLinks(links),
    };
  };
}
