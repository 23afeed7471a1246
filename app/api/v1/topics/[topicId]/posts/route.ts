import { postsCalls } from "@/lib/api/v1/posts";

export const GET = postsCalls.list.handler;
export const POST = postsCalls.create.handler;
