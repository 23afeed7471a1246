import { destinationsCalls } from "@/lib/api/v1/destinations";

export const POST = destinationsCalls.choices.handler;
