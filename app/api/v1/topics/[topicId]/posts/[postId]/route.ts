import { postsCalls } from "@/lib/api/v1/posts";

export const GET = postsCalls.view.handler;
export const PUT = postsCalls.replace.handler;
export const DELETE = postsCalls.remove.handler;
