import { findingsCalls } from "@/lib/api/v1/findings";

export const POST = findingsCalls.check.handler;
