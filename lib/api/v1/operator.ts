import { z } from "zod";
import { checkNow, checkNowRequest } from "@/lib/operator/check-now";
import {
  liftSuppression,
  listSuppressions,
  suppressionsQuery,
  suppressionView,
} from "@/lib/operator/suppressions";
import { tryNow, tryNowRequest } from "@/lib/operator/try-now";
import { countsQuery, countsView, viewDeliveryCounts } from "@/lib/operator/view-delivery-counts";
import { statusView, viewStatus } from "@/lib/operator/view-status";
import { pageOf } from "@/lib/platform/paging";
import { changeSettings, settingsChange } from "@/lib/site/change-settings";
import { settingsView, viewSettings } from "@/lib/site/view-settings";
import { define, done } from "./define";

const tag = "Operator";

export const operatorCalls = {
  status: define({
    method: "get",
    path: "/api/v1/operator/status",
    tag,
    summary: "Read the backlog, scan freshness, quotas and pauses",
    reply: statusView,
    run: viewStatus,
  }),
  deliveryCounts: define({
    method: "get",
    path: "/api/v1/operator/delivery-counts",
    tag,
    summary: "Read deliveries and failures over time",
    query: countsQuery,
    reply: countsView,
    run: (actor, _ids, input) => viewDeliveryCounts(actor, input),
  }),
  checkNow: define({
    method: "post",
    path: "/api/v1/operator/check",
    tag,
    summary: "Check one project, or all, now",
    body: checkNowRequest,
    reply: z.object({ projects: z.int() }),
    run: (actor, _ids, input) => checkNow(actor, input),
  }),
  tryNow: define({
    method: "post",
    path: "/api/v1/operator/resume",
    tag,
    summary: "End a pause early",
    description: "`sending` resumes what a restore paused. GitHub's rate limits cannot be lifted.",
    body: tryNowRequest,
    reply: done,
    run: (actor, _ids, input) => tryNow(actor, input),
  }),
  listSuppressions: define({
    method: "get",
    path: "/api/v1/operator/suppressions",
    tag,
    summary: "List suppressed addresses",
    query: suppressionsQuery,
    reply: pageOf(suppressionView),
    run: (actor, _ids, input) => listSuppressions(actor, input),
  }),
  liftSuppression: define({
    method: "delete",
    path: "/api/v1/operator/suppressions/{addressId}",
    tag,
    summary: "Let mail go to a suppressed address again",
    reply: done,
    run: (actor, { addressId }) => liftSuppression(actor, addressId),
  }),
  viewSettings: define({
    method: "get",
    path: "/api/v1/operator/settings",
    tag,
    summary: "Read the site's settings",
    reply: settingsView,
    run: viewSettings,
  }),
  changeSettings: define({
    method: "patch",
    path: "/api/v1/operator/settings",
    tag,
    summary: "Change the site's settings",
    body: settingsChange,
    reply: settingsView,
    run: (actor, _ids, input) => changeSettings(actor, input),
  }),
};
