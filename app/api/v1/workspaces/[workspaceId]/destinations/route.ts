import { destinationsCalls } from "@/lib/api/v1/destinations";

export const GET = destinationsCalls.list.handler;
export const POST = destinationsCalls.add.handler;
