import { postsCalls } from "@/lib/api/v1/posts";

export const POST = postsCalls.cancel.handler;
