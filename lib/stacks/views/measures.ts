// The parts of a stack's summary, which are also its table's filters.
import { z } from "zod";
import { SEVERITIES } from "@/lib/channels/content";
import { sql } from "@/lib/platform/db";

export const standingSchema = z
  .enum(["current", "patch", "minor", "major", "unknown"])
  .describe("Up to date, or the size of the step to the latest version.");

export type Standing = z.output<typeof standingSchema>;

/** Of a Dependency row. */
export const STANDING = sql`CASE WHEN "versionsBehind" = 0 THEN 'current' WHEN bump = 'patch' THEN 'patch'
  WHEN bump = 'minor' THEN 'minor' WHEN bump = 'major' THEN 'major' ELSE 'unknown' END`;

/** The gravest first. */
export const gravitySchema = z
  .enum([...SEVERITIES.toReversed(), "other"])
  .describe("An advisory's severity, or `other` for a finding that is no advisory.");

export type Gravity = z.output<typeof gravitySchema>;

/** Of a Finding row. */
export const GRAVITY = sql`COALESCE(severity::text, 'other')`;
export const IS_OPEN = sql`"resolvedAt" IS NULL AND "dismissedAt" IS NULL`;
