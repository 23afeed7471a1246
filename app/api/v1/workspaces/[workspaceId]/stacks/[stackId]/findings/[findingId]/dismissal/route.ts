import { findingsCalls } from "@/lib/api/v1/findings";

export const POST = findingsCalls.dismiss.handler;
export const DELETE = findingsCalls.undoDismissal.handler;
