import { destinationsCalls } from "@/lib/api/v1/destinations";

export const PUT = destinationsCalls.changeAddress.handler;
