import { metricsText } from "@/lib/monitoring/metrics-text";

export const dynamic = "force-dynamic";

export const GET = async () =>
  new Response(await metricsText(), {
    headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8" },
  });
