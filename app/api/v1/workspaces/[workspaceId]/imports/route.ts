import { followingCalls } from "@/lib/api/v1/following";

export const GET = followingCalls.listImports.handler;
export const POST = followingCalls.startImport.handler;
