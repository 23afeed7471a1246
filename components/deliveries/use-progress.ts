import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { afterPause } from "@/components/dashboard/after-pause";
import { callApi } from "@/components/dashboard/call-api";
import { useWorkspace } from "@/components/dashboard/workspace";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";

/** A delivery, kept current until it settles. The page behind it is then refreshed. */
export function useProgress(given: DeliveryView) {
  const { api } = useWorkspace();
  const router = useRouter();
  const [delivery, setDelivery] = useState(given);

  useEffect(() => {
    if (delivery.settledAt) return;
    return afterPause(delivery.hold || delivery.attempts > 1 ? 3000 : 600, async (signal) => {
      const answer = await callApi<DeliveryView>(
        "GET",
        `${api}/deliveries/${delivery.id}`,
        undefined,
        signal,
      );
      if (!answer.ok) return;
      setDelivery(answer.data);
      if (answer.data.settledAt) router.refresh();
    });
  }, [api, router, delivery]);

  return [delivery, setDelivery] as const;
}
