import { SECOND } from "@/lib/platform/clock";

/** How long any one service gets to answer. */
export const PATIENCE = 10 * SECOND;

export const LEVELS = ["ok", "warning", "problem"] as const;

export type Finding = { level: (typeof LEVELS)[number]; text: string };

export const ok = (text: string): Finding => ({ level: "ok", text });
export const warning = (text: string): Finding => ({ level: "warning", text });
export const problem = (text: string): Finding => ({ level: "problem", text });

export interface Check {
  service: string;
  /** What to do when `run` throws or takes too long. */
  mend: string;
  run(): Promise<Finding[]>;
}
