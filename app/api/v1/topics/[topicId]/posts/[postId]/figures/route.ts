import { postsCalls } from "@/lib/api/v1/posts";

export const GET = postsCalls.figures.handler;
