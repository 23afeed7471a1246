import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { loadDelivery } from "./load-deliveries";

export async function viewDelivery(actor: Actor, workspaceId: number, deliveryId: number) {
  await requireMember(actor, workspaceId);
  const delivery = await loadDelivery(workspaceId, deliveryId);
  if (!delivery) throw new AppError("not_found");
  return delivery;
}
