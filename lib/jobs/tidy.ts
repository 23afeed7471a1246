import { ago, DAY, fromNow, HOUR, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { expireUnconfirmed } from "@/lib/subscriptions/expire-unconfirmed";
import type { JobStep } from "./job";

/** Removes what has run out, every hour. */
export const tidy: JobStep = async () => {
  await expireUnconfirmed();
  await db().throttle.deleteMany({ where: { fullAt: { lt: now() } } });
  await db().scanSpend.deleteMany({ where: { slice: { lt: ago(2 * HOUR) } } });
  await db().mailboxMail.deleteMany({ where: { createdAt: { lt: ago(30 * DAY) } } });
  // Projects that were only ever previewed.
  await db().project.deleteMany({
    where: {
      followedSince: null,
      checkedAt: { lt: ago(7 * DAY) },
      subscriptions: { none: {} },
      events: { none: {} },
    },
  });
  return { dueAt: fromNow(HOUR) };
};
