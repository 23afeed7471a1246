import { briefsCalls } from "@/lib/api/v1/briefs";

export const GET = briefsCalls.view.handler;
