import { followingCalls } from "@/lib/api/v1/following";

export const GET = followingCalls.list.handler;
export const POST = followingCalls.follow.handler;
