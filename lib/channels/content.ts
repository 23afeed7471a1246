import type { DigestKind } from "@/lib/calendar/pace";
import type { Bump } from "@/lib/versions";

/** In place of the project's name, so that one rendering of a confirmation serves every project. */
export const PROJECT_FIELD = "{{project}}";

export interface ProjectInfo {
  source: string;
  name: string;
  /** Its page upstream. */
  url: string;
}

export interface ReleaseNews {
  /** A new release or bare tag, a prerelease that became stable, or a rolling tag with new contents. */
  kind: "released" | "tagged" | "promoted" | "rebuilt";
  tag: string;
  title: string | null;
  /** Upstream's Markdown, untrusted. */
  notes: string | null;
  url: string;
  publishedAt: Date | null;
  prerelease: boolean;
  backport: boolean;
  bump: Bump | null;
  /** The stable release before it. */
  previous: string | null;
  /** For a package, its release and its changes in its repository, once they are found. */
  notesUrl: string | null;
  compareUrl: string | null;
  summary: Summary | null;
  /** In a digest: whether its notes tell of a security fix, and their most pressing lines, which are untrusted text. */
  security?: boolean;
  highlights?: { lines: string[]; byModel: boolean };
  /** Where the notes were published, if not on the project's own page. */
  notesPlace?: { projectUrl: string; tag: string; source?: string };
}

export interface Summary {
  /** Untrusted Markdown. */
  text: string;
  /** Otherwise it is an excerpt of the notes. Either way, the reader must be told which. */
  byModel: boolean;
}

/** A stack's version of a project. */
export interface Run {
  /** The stack's name, which a user wrote. */
  stack: string;
  version: string;
  /** As its files wrote it, where they pin no version. `version` is then the lowest that it allows. */
  range: string | null;
  /** The upgrade brief. */
  briefUrl: string;
}

/** The gravest last. */
export const SEVERITIES = ["unknown", "low", "moderate", "high", "critical", "malware"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What each kind of finding says. All of its text is upstream's. */
export type FindingDetail =
  | {
      kind: "advisory";
      id: string;
      aliases: string[];
      severity: Severity;
      summary: string;
      url: string;
      /** The first version that is free of it for every version run, or null where there is none. */
      fixedIn: string | null;
    }
  | { kind: "withdrawn" }
  | { kind: "deprecated"; message: string }
  /** These three are about a new version. */
  | { kind: "licence"; version: string; from: string; to: string }
  | { kind: "installScript" | "provenance"; version: string };

export type FindingNotice = FindingDetail & {
  /** The versions that it concerns, in every stack that has it. */
  runs: Run[];
  /** Where it can be seen and dismissed. */
  findingUrl: string;
};

export type Notice =
  | FindingNotice
  | { kind: "moved"; formerName: string }
  | { kind: "gone" | "blocked" | "failing" }
  | { kind: "tagsAhead"; tag: string };

/** Messages that are the same for everyone, apart from their link. */
const PLAIN_KINDS = ["signIn", "verification", "invitation", "test", "disabled"] as const;
export type PlainKind = (typeof PLAIN_KINDS)[number];
export const isPlain = (kind: string): kind is PlainKind => (PLAIN_KINDS as readonly string[]).includes(kind);

export interface Site {
  siteName: string;
  replyTo: string | null;
}

export interface DigestHeading {
  /** A burst is many projects that were due at once. A summary has the advisories of a stack as it was imported. */
  kind: DigestKind | "burst" | "summary";
  period?: { from: Date; to: Date; timeZone: string };
}

export interface ProjectNews {
  project: ProjectInfo;
  /** The one to lead with comes first. */
  releases: ReleaseNews[];
  notices: Notice[];
  /** What the destination's stacks run of it, the oldest first. The releases' bumps are then measured from that one. */
  runs?: Run[];
  /** The name of the stack through which it is heard, unless it is followed by hand. */
  stack?: string;
}

export type PostFormat = "markdown" | "html" | "verbatim";

/** What some projects shipped. `more` counts the releases that are not listed. */
export type RoundUp = {
  name: string;
  url: string;
  releases: Pick<ReleaseNews, "tag" | "title" | "url" | "bump">[];
  more: number;
}[];

/** A newsletter's post as its owner wrote it, personal fields and all. */
export interface Issue {
  title: string;
  content: string;
  format: PostFormat;
  roundUp: RoundUp | null;
}

export interface PostContent extends Issue {
  kind: "post";
  topic: { id: number; name: string };
  test: boolean;
}

/** A post that waits for its owner: to be approved, or because its time is long past. */
export interface WaitingPost {
  kind: "postWaiting";
  title: string;
  topicName: string;
  /** Its page in the dashboard. */
  path: string;
  overdue: boolean;
}

/** What a message says, whatever the channel and whoever receives it. */
export type Content =
  | { kind: PlainKind }
  | PostContent
  | WaitingPost
  /** For a sign-up, the project's name stands for the newsletter's. */
  | { kind: "confirmation"; project: ProjectInfo; newsletter?: boolean }
  /** A sample is asked for on the confirmed page, to show what alerts look like. */
  | ({ kind: "news"; sample: boolean } & ProjectNews)
  /** News of several projects. With a heading there may be hundreds, the most pressing first. */
  | {
      kind: "digest";
      sections: ProjectNews[];
      heading?: DigestHeading;
      /** Its unsubscribe link is then that stack's. */
      ofOneStack?: boolean;
    };
