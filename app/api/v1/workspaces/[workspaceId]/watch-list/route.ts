import { watchListCalls } from "@/lib/api/v1/watch-list";

export const GET = watchListCalls.export.handler;
export const POST = watchListCalls.import.handler;
