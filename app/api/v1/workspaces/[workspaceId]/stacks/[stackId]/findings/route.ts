import { findingsCalls } from "@/lib/api/v1/findings";

export const GET = findingsCalls.list.handler;
