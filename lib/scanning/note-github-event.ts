import { createHmac } from "node:crypto";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { config } from "@/lib/platform/config";
import { sql } from "@/lib/platform/db";
import { matchesSecret } from "@/lib/platform/secrets";
import { startScanning } from "@/lib/scheduling/start-work";
import { makeDue } from "./make-due";

const payload = z.object({
  repository: z.object({ id: z.number().optional(), full_name: z.string().max(200) }).optional(),
});

const EVENTS = ["release", "create", "delete", "repository"];

/** GitHub's webhook says only that a project is worth checking now. What happened is read as usual. */
export async function noteGitHubEvent(
  event: string | null,
  signature: string | null,
  body: Buffer,
  parse: () => unknown,
) {
  const secret = config().GITHUB_WEBHOOK_SECRET;
  const expected = secret && `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  if (!matchesSecret(signature, expected)) throw new AppError("bad_signature");
  const repository = EVENTS.includes(event ?? "") ? validate(payload, parse()).repository : undefined;
  if (!repository) return;
  await makeDue(
    sql`source = 'github' AND ("upstreamId" = ${String(repository.id)} OR key = ${repository.full_name.toLowerCase()})`,
  );
  startScanning();
}
