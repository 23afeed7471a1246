import { readFields } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { countReading } from "@/lib/newsletters/archive/count-reading";

export const POST = handle(async ({ request }) => {
  await countReading(await readFields(request));
  return json({ ok: true });
});
