// What a provider's answer to one message means for the rest of its destination's.
import { disableDestinations } from "@/lib/destinations/disable";
import { db } from "@/lib/platform/db";

const destinationOf = (deliveryId: string) =>
  db()
    .delivery.findUnique({ where: { id: BigInt(deliveryId) } })
    .destination();

export async function holdDestinationOf(deliveryId: string, until: Date) {
  await db().$executeRaw`
    WITH held AS (
      UPDATE "Destination" SET "heldUntil" = GREATEST("heldUntil", ${until})
      WHERE id = (SELECT "destinationId" FROM "Delivery" WHERE id = ${deliveryId}::bigint) RETURNING id
    )
    UPDATE "Delivery" SET "dueAt" = ${until} WHERE "destinationId" = (SELECT id FROM held) AND "dueAt" < ${until}`;
}

export async function disableDestinationOf(deliveryId: string, gone: { reason: string; install?: boolean }) {
  const destination = await destinationOf(deliveryId);
  if (!destination) return;
  const { id, installId } = destination;
  await db().$transaction((tx) =>
    disableDestinations(tx, gone.install && installId ? { installId } : { id }, gone.reason),
  );
}
