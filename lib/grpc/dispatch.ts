import type { ConnectRouter } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { MAX_BODY_BYTES } from "@/lib/api/body";
import { Health } from "./gen/grpc/health/v1/health_pb";
import { ServerReflection } from "./gen/grpc/reflection/v1/reflection_pb";
import { ServerReflection as AlphaReflection } from "./gen/grpc/reflection/v1alpha/reflection_pb";
import { SubscriptionService } from "./gen/subscription_pb";
import { health } from "./health";
import { reflectionOf } from "./reflection";
import { subscriptions } from "./subscriptions";

function routes(router: ConnectRouter) {
  const reflection = reflectionOf([SubscriptionService, Health, ServerReflection, AlphaReflection]);
  router
    .service(SubscriptionService, subscriptions)
    .service(Health, health)
    .service(ServerReflection, reflection)
    .service(AlphaReflection, reflection);
}

export const dispatch = connectNodeAdapter({
  routes,
  connect: false,
  grpcWeb: false,
  readMaxBytes: MAX_BODY_BYTES,
});
