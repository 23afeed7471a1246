// The findings that a package's own history gives.
import type { FindingDetail } from "@/lib/channels/content";
import type { Past } from "../dependencies/distance";
import { mayBeSameLicence } from "./licences";

const differ = (a: string | null, b: string | null) => !!a && !!b && !mayBeSameLicence(a, b);

/** Where, on the way from the release that is run, each of these first differs from it. */
export function changesOnTheWay(own: Past | undefined, newer: Past[]) {
  const changes: { release: Past; detail: FindingDetail }[] = [];
  let { licence = null, installScript = null, provenance = null } = own ?? {};
  for (const release of newer) {
    const version = release.tag;
    const add = (detail: FindingDetail) => changes.push({ release, detail });
    // A return to what is run is no change.
    if (differ(licence, release.licence) && (!own?.licence || differ(own.licence, release.licence)))
      add({ kind: "licence", version, from: licence!, to: release.licence! });
    if (installScript === false && release.installScript) add({ kind: "installScript", version });
    if (provenance && release.provenance === false) add({ kind: "provenance", version });
    licence = release.licence ?? licence;
    installScript = release.installScript ?? installScript;
    provenance = release.provenance ?? provenance;
  }
  return changes;
}

/** By subject. What was published before `since` is history, which the upgrade brief shows. */
export function findingsOf(version: string, own: Past | undefined, newer: Past[], since: Date) {
  const found = changesOnTheWay(own, newer)
    .filter(({ release }) => release.publishedAt && release.publishedAt >= since)
    .map(({ release, detail }) => ({ subject: release.tag, detail }));
  if (own?.withdrawn) found.push({ subject: version, detail: { kind: "withdrawn" } });
  else if (own?.deprecated)
    found.push({ subject: version, detail: { kind: "deprecated", message: own.deprecated } });
  return found;
}
