import { feedsCalls } from "@/lib/api/v1/feeds";

export const GET = feedsCalls.view.handler;
export const POST = feedsCalls.make.handler;
export const DELETE = feedsCalls.revoke.handler;
