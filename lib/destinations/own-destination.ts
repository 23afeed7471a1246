import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";

/** The id of an Address, which is made if need be, and locked. */
export async function addressId(tx: Transaction, email: string) {
  const [address] = await tx.$queryRaw<{ id: number }[]>`
    INSERT INTO "Address" AS address (email, "allowanceFullAt") VALUES (${email}, ${now()})
    ON CONFLICT (email) DO UPDATE SET "allowanceFullAt" = GREATEST(address."allowanceFullAt", ${now()}) RETURNING id`;
  return address!.id;
}

/** The id of an address's own destination, which is made if need be. */
export async function ownDestination(tx: Transaction, email: string) {
  const [destination] = await tx.$queryRaw<{ id: number }[]>`
    INSERT INTO "Destination" (channel, target, "addressId") VALUES ('email', ${email}, ${await addressId(tx, email)})
    ON CONFLICT (channel, target) WHERE own DO UPDATE SET "addressId" = excluded."addressId" RETURNING id`;
  return destination!.id;
}
