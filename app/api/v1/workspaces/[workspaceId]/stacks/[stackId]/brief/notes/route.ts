import { briefsCalls } from "@/lib/api/v1/briefs";

export const POST = briefsCalls.seekNotes.handler;
