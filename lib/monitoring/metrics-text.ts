import pTimeout from "p-timeout";
import { Gauge, Registry } from "prom-client";
import { msSince, SECOND } from "@/lib/platform/clock";
import { metrics } from "@/lib/platform/metrics";
import { shareAnswer } from "@/lib/platform/share-answer";
import { countFollowed, readBacklog, readProviders } from "./state";

async function gaugesOfState() {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []) =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  const reading = Promise.all([countFollowed(), readBacklog(), readProviders()]);
  const state = await pTimeout(reading, { milliseconds: 5 * SECOND }).catch(() => null);
  gauge(
    "shipbell_database_up",
    "Whether the database answered. Without it the gauges of state are left out.",
  ).set(state ? 1 : 0);
  if (!state) return registry.metrics();

  const [followed, backlog, providers] = state;
  gauge("active_subscriptions_total", "Projects that are being monitored.").set(followed);
  const due = gauge("shipbell_backlog", "Work that is due and waiting.", ["work"]);
  const age = gauge("shipbell_oldest_due_seconds", "How long the oldest due work has waited.", ["work"]);
  for (const { work, ...waiting } of backlog) {
    due.set({ work }, waiting.due);
    age.set({ work }, waiting.oldestDueAt ? msSince(waiting.oldestDueAt) / SECOND : 0);
  }
  const left = gauge("shipbell_quota_remaining", "What is left of a provider's quota.", ["provider"]);
  const paused = gauge("shipbell_provider_paused", "Whether a provider is paused.", ["provider"]);
  for (const { id: provider, quotaLeft, pause } of providers) {
    if (quotaLeft !== null) left.set({ provider }, quotaLeft);
    paused.set({ provider }, pause ? 1 : 0);
  }
  return registry.metrics();
}

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** Prometheus text. It is open to all, so it holds counts only, and simultaneous scrapes share one reading. */
export const metricsText = () =>
  shareAnswer("metrics", async () =>
    (await Promise.all([metrics().registry.metrics(), gaugesOfState()])).join("\n"),
  );
