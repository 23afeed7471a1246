import { z } from "zod";
import { explainRelease, explanationView, releaseChoice } from "@/lib/delivery-log/explain-release";
import { findReleases, releasesQuery } from "@/lib/delivery-log/find-releases";
import { deliveriesQuery, listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { deliveryView } from "@/lib/delivery-log/load-deliveries";
import { retryDelivery, retryFailures, retryRequest } from "@/lib/delivery-log/retry";
import { viewDelivery } from "@/lib/delivery-log/view-delivery";
import { pageOf } from "@/lib/platform/paging";
import { define } from "./define";

export const deliveriesCalls = {
  listDeliveries: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/deliveries",
    tag: "Deliveries",
    summary: "Read the delivery log, newest first",
    query: deliveriesQuery,
    reply: pageOf(deliveryView),
    run: (actor, { workspaceId }, input) => listDeliveries(actor, workspaceId, input),
  }),
  viewDelivery: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/deliveries/{deliveryId}",
    tag: "Deliveries",
    summary: "Read a delivery",
    reply: deliveryView,
    run: (actor, { workspaceId, deliveryId }) => viewDelivery(actor, workspaceId, deliveryId),
  }),
  retryDelivery: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/deliveries/{deliveryId}/retry",
    tag: "Deliveries",
    summary: "Retry a failed delivery",
    reply: deliveryView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId, deliveryId }) => retryDelivery(actor, workspaceId, deliveryId),
  }),
  retryFailures: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/deliveries/retry",
    tag: "Deliveries",
    summary: "Retry all failed deliveries",
    body: retryRequest,
    reply: z.object({ retried: z.int() }),
    errors: ["rate_limited"],
    run: (actor, { workspaceId }, input) => retryFailures(actor, workspaceId, input),
  }),
  findReleases: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/deliveries/releases",
    tag: "Deliveries",
    summary: "Find a release to ask about",
    description: "The 20 newest that fit, of the 5 followed projects that fit best.",
    query: releasesQuery,
    reply: z.object({ items: z.array(releaseChoice) }),
    run: (actor, { workspaceId }, input) => findReleases(actor, workspaceId, input),
  }),
  explainRelease: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/deliveries/releases/{releaseId}",
    tag: "Deliveries",
    summary: "Say why each destination was or was not told of a release",
    reply: explanationView,
    run: (actor, { workspaceId, releaseId }) => explainRelease(actor, workspaceId, releaseId),
  }),
};
