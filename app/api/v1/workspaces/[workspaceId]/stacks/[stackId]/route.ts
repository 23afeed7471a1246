import { stacksCalls } from "@/lib/api/v1/stacks";

export const GET = stacksCalls.view.handler;
export const PATCH = stacksCalls.change.handler;
export const DELETE = stacksCalls.remove.handler;
