import { Code, ConnectError, type ServiceImpl } from "@connectrpc/connect";
import { isReady } from "@/lib/monitoring/readiness";
import { SECOND, sleep } from "@/lib/platform/clock";
import { shareAnswer } from "@/lib/platform/share-answer";
import { isStopping } from "@/lib/platform/shutdown";
import { HealthCheckResponse_ServingStatus as Status, type Health } from "./gen/grpc/health/v1/health_pb";
import { SubscriptionService } from "./gen/subscription_pb";

// The empty name is the whole server.
const isKnown = (service: string) => service === "" || service === SubscriptionService.typeName;

function statusOf(service: string, ready: boolean) {
  if (!isKnown(service)) return Status.SERVICE_UNKNOWN;
  return ready && !isStopping() ? Status.SERVING : Status.NOT_SERVING;
}

/** However many are watching, the database is asked once a second. */
const nextReadiness = () => shareAnswer("next-readiness", () => sleep(SECOND).then(isReady));

export const health: ServiceImpl<typeof Health> = {
  async check({ service }) {
    if (!isKnown(service)) throw new ConnectError("Unknown service", Code.NotFound);
    return { status: statusOf(service, await isReady()) };
  },

  async *watch({ service }, { signal }) {
    let told: Status | undefined;
    for (let ready = await isReady(); !signal.aborted; ready = await nextReadiness()) {
      const isLast = isStopping();
      const status = statusOf(service, ready);
      if (status !== told) yield { status: (told = status) };
      if (isLast) return;
    }
    // A deadline that has passed must not end the call as a success.
    signal.throwIfAborted();
  },
};
