import { stacksCalls } from "@/lib/api/v1/stacks";

export const GET = stacksCalls.list.handler;
export const POST = stacksCalls.create.handler;
