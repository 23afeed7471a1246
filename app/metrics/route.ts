import { METRICS_TYPE, metricsText } from "@/lib/monitoring/metrics-text";

export const dynamic = "force-dynamic";

export const GET = async () =>
  new Response(await metricsText(), { headers: { "content-type": METRICS_TYPE } });
