import { collectDefaultMetrics, Counter, Histogram, Registry } from "prom-client";
import { singleton } from "./singleton";

function create() {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const counter = <Label extends string>(name: string, help: string, labelNames: Label[]) =>
    new Counter({ name, help, labelNames, registers: [registry] });
  const histogram = <Label extends string>(
    name: string,
    help: string,
    labelNames: Label[],
    buckets: number[],
  ) => new Histogram({ name, help, labelNames, buckets, registers: [registry] });

  // Names without our prefix are Tag Whisperer's, so that its dashboards keep working.
  const scannerRuns = counter("scanner_runs_total", "Runs of the scan.", ["status"]);
  for (const status of ["started", "completed"]) scannerRuns.inc({ status }, 0);
  return {
    registry,
    scannerRuns,
    httpRequests: counter("http_requests_total", "HTTP requests answered.", ["method", "route", "status"]),
    httpDuration: histogram(
      "http_request_duration_seconds",
      "Time to answer.",
      ["method", "route"],
      [0.01, 0.05, 0.1, 0.5, 1, 5],
    ),
    deliveries: counter("shipbell_deliveries_total", "What became of attempts to deliver.", [
      "channel",
      "outcome",
    ]),
    deliveryDelay: histogram(
      "shipbell_publication_to_delivery_seconds",
      "From an event's time upstream to its provider taking the message.",
      ["channel"],
      [5, 15, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400],
    ),
  };
}

/** What this process has done. The state of the whole installation is in lib/monitoring. */
export const metrics = () => singleton("metrics", create);
