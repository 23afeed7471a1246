// Sends tests to destinations, and reads what became of them.
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { db } from "@/lib/platform/db";
import { sendWithoutWaiting as send } from "./hooks";
import { advance } from "./world";

export const queueTests = async (...all) => {
  for (const { id } of all) await queueUrgent(db(), id, "test");
};
export const tell = (...all) => queueTests(...all).then(send);

export async function sendAfter(ms) {
  advance(ms);
  await send();
}

export const logOf = ({ id }) =>
  db().delivery.findMany({ where: { destinationId: id }, orderBy: { id: "asc" } });
export const rowOf = ({ id }) => db().destination.findUniqueOrThrow({ where: { id } });
export const statuses = async (id) => (await logOf({ id })).map(({ status }) => status);
export const causeOf = async (id) => (await rowOf({ id })).disabledFor;
