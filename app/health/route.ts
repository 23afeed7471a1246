import { json } from "@/lib/api/handle";

export const dynamic = "force-dynamic";

export const GET = () => json({ status: "ok" });
