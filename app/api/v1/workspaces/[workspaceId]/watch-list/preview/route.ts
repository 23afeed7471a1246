import { watchListCalls } from "@/lib/api/v1/watch-list";

export const POST = watchListCalls.preview.handler;
