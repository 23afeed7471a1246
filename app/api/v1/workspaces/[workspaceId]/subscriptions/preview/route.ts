import { followingCalls } from "@/lib/api/v1/following";

export const POST = followingCalls.preview.handler;
