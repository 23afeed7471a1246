import { followingCalls } from "@/lib/api/v1/following";

export const GET = followingCalls.viewImport.handler;
export const DELETE = followingCalls.removeImport.handler;
