import type { LoggedRequest, WireFault } from "../http";
import type { Quota } from "./quota";

/** Each may be given at the start and changed later; `reset()` goes back to the start. */
export interface GitHubSettings {
  /** Any other token is answered 401. All of them see private repositories and drafts. */
  tokens: string[];
  /** Milliseconds from a request's arrival to its reply. A REST call names one repository. */
  latency: { base: number; perRepository: number };
  /** A query that names more repositories than this is charged, and answered 502. */
  graphqlTimeoutAbove: number;
  /** GraphQL answers 403 to tokens that REST accepts. */
  graphqlRefused: boolean;
  /** GitHub has been seen to use both spellings for a spent GraphQL budget. */
  graphqlLimitType: "RATE_LIMITED" | "RATE_LIMIT";
}

export type GitHubState = GitHubSettings & { quota: Quota };

export interface GitHubRequest extends LoggedRequest {
  kind: "rest" | "graphql";
  /** Whether it carried a valid token. */
  authenticated: boolean;
  /** How many repositories it named. */
  repositories: number;
  /** Their names, as the caller spelt them. */
  names: string[];
  /** What it took from its budget. */
  points: number;
  query?: string;
}

/** One repository's field is null with this error, in a query that names it. The others carry data. */
export interface RepositoryFault {
  repository: string;
  type?: string;
  message?: string;
}

/** A number is a status. A secondary limit comes with that status; 200 is for GraphQL alone. */
export type GitHubFault =
  number | WireFault | { secondaryLimit: 403 | 429 | 200; retryAfter?: number } | RepositoryFault;
