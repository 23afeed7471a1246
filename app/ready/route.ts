import { json } from "@/lib/api/handle";
import { isReady } from "@/lib/monitoring/readiness";

export const dynamic = "force-dynamic";

export const GET = async () =>
  (await isReady()) ? json({ status: "ok" }) : json({ status: "unavailable" }, 503);
