import { describe, expect, test } from "vitest";
import { renderMail } from "@/emails";
import { layOut } from "@/emails/digest-mail";
import { fitsGmail } from "@/emails/gmail";
import { periodStart, slotFor } from "@/lib/calendar/pace";
import { paceSchema } from "@/lib/calendar/pace-schema";
import { channels } from "@/lib/channels";
import { configure } from "@/lib/platform/config";

const BERLIN = "Europe/Berlin";
const DAILY = { every: "day", at: "09:00", timeZone: "UTC" } as const;
const NIGHT = { from: "22:00", to: "07:00" };

describe("a slot", () => {
  test.each([
    ["noon in winter", { every: "day", at: "12:00" }, "2030-03-29T11:00Z", "2030-03-30T11:00Z"],
    ["noon as summer begins", { every: "day", at: "12:00" }, "2030-03-30T11:00Z", "2030-03-31T10:00Z"],
    ["a time that is skipped", { every: "day", at: "02:30" }, "2030-03-30T12:00Z", "2030-03-31T01:30Z"],
    ["a time that repeats, once", { every: "day", at: "02:30" }, "2030-10-27T00:31Z", "2030-10-28T01:30Z"],
    ["a weekday past a change", { every: "week", weekday: 1 }, "2030-10-21T07:00Z", "2030-10-28T08:00Z"],
    [
      "the local hour",
      { every: "hour", timeZone: "Asia/Kathmandu" },
      "2030-01-01T10:20Z",
      "2030-01-01T11:15Z",
    ],
    ["the hour that repeats", { every: "hour" }, "2030-10-27T00:30Z", "2030-10-27T01:00Z"],
    [
      "an hour that would be quiet",
      { every: "hour", quiet: NIGHT },
      "2030-01-01T20:30Z",
      "2030-01-02T06:00Z",
    ],
    ["the start of quiet hours", { quiet: NIGHT }, "2030-01-01T21:00Z", "2030-01-02T06:00Z"],
    ["a short night", { quiet: NIGHT }, "2030-03-30T23:00Z", "2030-03-31T05:00Z"],
    ["the end of quiet hours", { quiet: NIGHT }, "2030-01-02T06:00Z", null],
    ["quiet hours that have ended once", { quiet: { ...NIGHT, to: "02:30" } }, "2030-10-27T01:10Z", null],
  ])("is right for %s", (_, given, ready, due) => {
    const slot = slotFor(paceSchema.parse({ timeZone: BERLIN, ...given }), new Date(ready));
    expect(slot?.at ?? null).toEqual(due && new Date(due));
  });

  test("closes a day of 23 hours when the clocks go forward", () => {
    const start = periodStart({ digest: "day", at: new Date("2030-03-31T10:00Z") }, BERLIN);
    expect(start).toEqual(new Date("2030-03-30T11:00Z"));
  });
});

test("a pace keeps only what matters, and a bad one names its field", () => {
  expect(paceSchema.parse({ every: "release", at: "10:00", timeZone: BERLIN })).toEqual({});
  expect(paceSchema.parse({ every: "day", weekday: 3, quiet: NIGHT })).toEqual(DAILY);
  const fieldOf = (pace) => paceSchema.safeParse(pace).error?.issues[0].path.join(".");
  expect(fieldOf({ every: "day", timeZone: "Mars/Olympus" })).toBe("timeZone");
  expect(fieldOf({ every: "day", at: "24:00" })).toBe("at");
  expect(fieldOf({ every: "day", at: "23:00", quiet: NIGHT })).toBe("at");
  expect(fieldOf({ quiet: { from: "22:00", to: "22:00" } })).toBe("quiet");
});

describe("a digest of hundreds of projects", () => {
  const HOSTILE = "<script>alert(1)</script> `<img src=x>` 漢字";
  const sectionsOf = (count: number) =>
    Array.from({ length: count }, (_, index) => {
      const url = `https://github.com/acme/project-${index}`;
      const release = {
        kind: "released",
        tag: "v2.0.0",
        title: HOSTILE,
        url: `${url}/releases/tag/v2.0.0`,
        bump: "major",
        highlights: { lines: [HOSTILE], byModel: true },
      };
      return {
        project: { source: "github", name: `acme/project-${index}`, url },
        releases: [release],
        notices: [],
      };
    }) as never[];
  const digestOf = (count: number) =>
    ({ kind: "digest", heading: { kind: "week" }, sections: sectionsOf(count) }) as const;
  const site = {
    siteUrl: "https://example.com",
    siteName: "Shipbell",
    replyTo: null,
    link: "https://example.com/u",
  };

  test.each([300, 900])("stays under Gmail's clipping with %i, and accounts for each", async (count) => {
    const digest = digestOf(count);
    const { html } = await renderMail(digest, site);
    const { named } = layOut(digest.sections);
    expect(fitsGmail(html)).toBe(true);
    expect(new Set(html.match(/(?<=>)acme\/project-\d+/g)).size).toBe(named);
    expect(named + Number(/And (\d+) more projects/.exec(html)?.[1] ?? 0)).toBe(count);
    expect(named).toBeGreaterThanOrEqual(300);
    expect(html).not.toMatch(/<script|<img/);
  });

  test("is one message on every chat, which says how many it leaves out", async () => {
    configure({ BASE_URL: site.siteUrl });
    for (const channel of channels.filter(({ chat }) => chat && !chat.complete)) {
      const message = JSON.stringify(await channel.render(digestOf(900), site));
      expect(message, channel.id).toMatch(/Weekly digest.*project-0/);
      expect(message, channel.id).toMatch(/Also: .* and \d+ more/);
    }
  });
});
