import { destinationsCalls } from "@/lib/api/v1/destinations";

export const GET = destinationsCalls.explainRelease.handler;
