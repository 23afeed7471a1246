import { errorTable, isAppError } from "@/lib/errors";

/** For `.catch`: null when the address names nothing, such as an unknown or malformed token. */
export function nullIfMissing(error: unknown) {
  if (isAppError(error) && (error.code === "invalid_token" || errorTable[error.code].status === 404))
    return null;
  throw error;
}
