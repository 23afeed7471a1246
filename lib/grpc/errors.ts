import { Code, ConnectError } from "@connectrpc/connect";
import { retryAfterSeconds, toAppError } from "@/lib/api/handle";
import { errorTable } from "@/lib/errors";
import { BadRequestSchema } from "./gen/google/rpc/error_details_pb";

/** Throws an error as gRPC tells it: REST's text, with the code from the one table. */
export function throwAsStatus(error: unknown): never {
  const { code, message, extra } = toAppError(error);
  const status = new ConnectError(message, Code[errorTable[code].grpc]);
  if (extra.retryAt) {
    status.metadata.set("retry-after", retryAfterSeconds(extra.retryAt));
  }
  if (extra.details) {
    const fieldViolations = extra.details.map(({ field, message }) => ({ field, description: message }));
    status.details.push({ desc: BadRequestSchema, value: { fieldViolations } });
  }
  throw status;
}
