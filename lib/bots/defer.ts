import { hash } from "node:crypto";
import { queueRequest, type ChatRequest } from "@/lib/chat/request";
import { startJobs } from "@/lib/scheduling/start-work";

/** Both platforms allow 3 seconds, so this one insert is all that comes before an acknowledgement. */
export const defer = async (identity: string, request: ChatRequest) =>
  startJobs(await queueRequest(hash("sha256", identity), request));
