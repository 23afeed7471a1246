import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { gravityOf } from "@/emails/stack-words";
import type { ProjectNews, ReleaseNews } from "@/lib/channels/content";
import type { Gathered } from "@/lib/delivery/gather";
import { loadEvents, namedBy, sectionOf, type FullEvent } from "@/lib/delivery/load-content";
import { findHighlights } from "@/lib/markdown";
import type { StackRun } from "@/lib/stacks/news/runs";
import { summaryOf } from "@/lib/summaries/view-summary";
import { groupBy } from "@/lib/utils/group-by";

const KEPT = 10_000;
const HIGHLIGHTS = 3;

type Marks = Pick<ReleaseNews, "security" | "highlights">;

function marksOf({ title, notes, enrichments }: NonNullable<FullEvent["release"]>): Marks {
  const summary = notes ? null : summaryOf(enrichments[0]);
  const found = findHighlights(notes || summary?.text || "").filter(({ kind }) => kind !== "chore");
  const flaw = found.find(({ kind }) => kind === "security");
  // Breaking changes come first, and must not crowd out what earned the label.
  const shown = [...new Set([...(flaw ? [flaw] : []), ...found])].slice(0, HIGHLIGHTS);
  return {
    security: !!flaw || findHighlights(title ?? "").some(({ kind }) => kind === "security"),
    highlights: {
      lines: shown.map(({ text }) => text.replace(/(?<=^.{200}).+/u, "…")),
      byModel: !!summary?.byModel,
    },
  };
}

const urgencyOf = ({ releases }: ProjectNews) =>
  releases.some(({ security }) => security) ? 2 : releases.some(({ bump }) => bump === "major") ? 1 : 0;

/** An event reads differently for a follower who named its repository. */
const keyOf = ({ eventId, repository }: Pick<Gathered, "eventId" | "repository">) =>
  `${eventId} ${repository}`;

const byName = new Intl.Collator("en").compare;

/** Findings, the gravest first, then security releases, then major ones, then the rest, each by name. */
export const inDigestOrder = (a: ProjectNews, b: ProjectNews) =>
  gravityOf(b.notices[0]) - gravityOf(a.notices[0]) ||
  urgencyOf(b) - urgencyOf(a) ||
  byName(a.project.name, b.project.name);

/**
 * Reads each event, and makes each project's section, once in a run of sending. Digests may all differ, but they
 * share their sections. Notes are let go unless they are to be sent, as a run may hold thousands.
 */
export function createSectionLoader(withNotes: boolean) {
  const known = new LRUCache<string, FullEvent & { marks?: Marks }>({ max: KEPT });
  const sections = new LRUCache<string, ProjectNews>({ max: KEPT });

  /** Loads what a batch needs, and returns a function from one project's deliveries to its section. */
  return async (deliveries: Gathered[]) => {
    const wanted = new Map(deliveries.map((delivery) => [keyOf(delivery), delivery]));
    const events = new Map([...wanted.keys()].map((key) => [key, known.get(key)]));
    const unknown = [...wanted.values()].filter((delivery) => !events.get(keyOf(delivery)));
    for (const [repository, group] of groupBy(unknown, ({ repository }) => repository)) {
      const ids = group.map(({ eventId }) => eventId!);
      for (const { release, ...event } of await loadEvents(ids, namedBy(group))) {
        const kept = release && { ...release, notes: withNotes ? release.notes : null };
        const marked = { ...event, release: kept, marks: release ? marksOf(release) : undefined };
        const key = keyOf({ eventId: event.id, repository });
        events.set(key, marked);
        known.set(key, marked);
        // Long notes take a while to read, so requests get a turn in between.
        await setImmediate();
      }
    }

    function make(keys: string[], runs?: StackRun[]): ProjectNews {
      const own = keys.flatMap((key) => events.get(key) ?? []);
      if (own.length === 0) throw new Error("Its news is no longer kept.");
      const marks = new Map(own.map(({ release, marks }) => [release?.tag, marks]));
      const section = sectionOf(own, runs);
      return { ...section, releases: section.releases.map((news) => ({ ...news, ...marks.get(news.tag) })) };
    }
    return (own: Gathered[]) => {
      const keys = own.map(keyOf);
      const runs = own[0]!.runs ?? undefined;
      const key = keys.join() + (runs ? JSON.stringify(runs) : "");
      const section = sections.get(key) ?? make(keys, runs);
      sections.set(key, section);
      return section;
    };
  };
}
