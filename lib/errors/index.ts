/** Every way a request can fail, by HTTP and by gRPC. The texts of Tag Whisperer's errors are part of its contract. */
export const errorTable = {
  invalid_input: { status: 400, grpc: "InvalidArgument", message: "Invalid input" },
  invalid_email: { status: 400, grpc: "InvalidArgument", message: "Invalid email" },
  invalid_token: { status: 400, grpc: "InvalidArgument", message: "Invalid token" },
  address_refused: { status: 400, grpc: "InvalidArgument", message: "That address cannot be followed" },
  unauthorized: { status: 401, grpc: "Unauthenticated", message: "Unauthorized: invalid API key" },
  bad_signature: {
    status: 401,
    grpc: "Unauthenticated",
    message: "Unauthorized: invalid secret or signature",
  },
  forbidden: { status: 403, grpc: "PermissionDenied", message: "Not allowed" },
  needs_session: { status: 403, grpc: "PermissionDenied", message: "An API key cannot do this. Sign in." },
  subscribing_off: {
    status: 403,
    grpc: "PermissionDenied",
    message: "Public subscribing is off on this site",
  },
  not_listed: { status: 403, grpc: "PermissionDenied", message: "Only listed projects can be followed here" },
  needs_account: {
    status: 403,
    grpc: "PermissionDenied",
    message: "Feeds and projects on other hosts are not public. Sign in, and follow it from the dashboard.",
  },
  newsletters_off: {
    status: 403,
    grpc: "PermissionDenied",
    message: "An operator must first allow this workspace to send newsletters",
  },
  not_found: { status: 404, grpc: "NotFound", message: "Not found" },
  repository_not_found: { status: 404, grpc: "NotFound", message: "Repository not found on GitHub" },
  package_not_found: { status: 404, grpc: "NotFound", message: "Package not found" },
  token_not_found: { status: 404, grpc: "NotFound", message: "Token not found" },
  already_subscribed: { status: 409, grpc: "AlreadyExists", message: "Already subscribed" },
  user_exists: { status: 409, grpc: "AlreadyExists", message: "User already exists" },
  opted_out: {
    status: 409,
    grpc: "FailedPrecondition",
    message: "The address unsubscribed, bounced or complained",
  },
  post_conflict: { status: 409, grpc: "FailedPrecondition", message: "Not possible for this post now" },
  too_early: { status: 409, grpc: "Aborted", message: "Not known yet. Send it again." },
  too_large: { status: 413, grpc: "ResourceExhausted", message: "Request body too large" },
  rate_limited: { status: 429, grpc: "ResourceExhausted", message: "Rate limit exceeded. Try later." },
  internal: { status: 500, grpc: "Internal", message: "Internal server error" },
  upstream_unavailable: { status: 503, grpc: "Unavailable", message: "GitHub cannot be reached. Try later." },
  registry_unavailable: {
    status: 503,
    grpc: "Unavailable",
    message: "The registry cannot be reached. Try later.",
  },
} as const;

export type ErrorCode = keyof typeof errorTable;

export interface FieldError {
  field: string;
  message: string;
}

export class AppError extends Error {
  override name = "AppError";

  constructor(
    readonly code: ErrorCode,
    readonly extra: { details?: FieldError[]; retryAt?: Date; message?: string } = {},
  ) {
    super(extra.message ?? errorTable[code].message);
  }
}

// By name, because Next.js bundles this class more than once and shared work crosses bundles.
export const isAppError = (error: unknown): error is AppError =>
  error instanceof Error && error.name === "AppError";

export const invalidField = (field: string, message: string) =>
  new AppError("invalid_input", { details: [{ field, message }] });

/** As `invalidField`, where the cause is also shown alone, as in a CI log. */
export const refusal = (field: string, message: string, code: ErrorCode = "invalid_input") =>
  new AppError(code, { message, details: [{ field, message }] });

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
