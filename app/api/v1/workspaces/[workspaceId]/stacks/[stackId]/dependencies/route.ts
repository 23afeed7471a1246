import { stacksCalls } from "@/lib/api/v1/stacks";

export const GET = stacksCalls.listDependencies.handler;
