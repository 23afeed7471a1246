// What every package registry must do. hosts.test.ts has the same for the sources whose host a user chooses.
import { readdirSync } from "node:fs";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { settingsOf } from "@/e2e/stand-ins/registries";
import { check, listen, lookUp, owed, rowOf } from "@/e2e/support/checks";
import { addProject } from "@/e2e/support/host-adapters";
import { startAdapters } from "@/e2e/support/source-adapters";
import { advance, alerts, follow, npm, send, useWorld } from "@/e2e/support/world";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { viewProject } from "@/lib/projects/view-project";
import { createMeter } from "@/lib/scanning/meter";
import { firstWatch } from "@/lib/projects/read-unfollowed";
import { findSource, sources } from ".";

const { adapters, reset, close } = await startAdapters(npm);
useWorld({ ...settingsOf(adapters), GITHUB_TOKEN: "test-token" });
beforeEach(async () => {
  reset();
  // registries.test.ts has the rates that all processes share. Here they would only be waited out.
  const data = ["pace:rubygems", "pace:crates:details"].map((id) => ({
    id,
    slotMs: 1,
    nextSlotAt: new Date(0),
  }));
  await db().provider.createMany({ data });
});
afterAll(close);

const releaseOf = async (view, tag) => (await view()).releases.find((release) => release.tag === tag);

test("each folder is a registered source, and each but GitHub is held to the contract", () => {
  const entries = readdirSync(import.meta.dirname, { withFileTypes: true });
  const folders = entries
    .filter((entry) => entry.isDirectory() && entry.name !== "common")
    .map(({ name }) => name);
  expect(sources.map(({ id }) => id).sort()).toEqual(folders.sort());
  expect(["github", ...Object.keys({ ...adapters, ...addProject })].sort()).toEqual(folders);
});

describe.each(Object.entries(adapters))("%s", (id, adapter) => {
  const { standIn, add, nameOf, spell, inFlight, undated, vanishes, unchanged = [304] } = adapter;
  const prerelease = spell("2.0.0-rc.1");
  const name = nameOf("widget");
  const view = () => viewProject(id, name, {});

  async function followed(word = "widget") {
    const pkg = add(nameOf(word));
    pkg.publish(spell("1.9.0"), fromNow(-DAY));
    await listen(`${id}:${nameOf(word)}`);
    return pkg;
  }

  test("tells every version between two checks once, in the source's own order", async () => {
    const pkg = add(name);
    pkg.publish(spell("1.9.0"), fromNow(-DAY));
    await follow(`${id}:${name}`);
    await listen(`${id}:${name}`, "bob@example.com", {
      range: spell("2.0.0").replace(".0.0", ".x"),
      prereleases: true,
    });
    for (const version of [spell("1.10.0"), prerelease, spell("2.0.0"), spell("1.10.1")]) {
      pkg.publish(version);
      advance(SECOND);
    }
    await check();
    await check();
    expect(await owed()).toEqual([spell("1.10.0"), spell("1.10.1"), spell("2.0.0")]);
    expect(await owed("bob@example.com")).toEqual([prerelease, spell("2.0.0")].sort());
    advance(MINUTE);
    await send();
    expect(alerts("ada@example.com")).toHaveLength(1);
    const backport = { tag: spell("1.10.1"), bump: "patch", backport: !undated };
    const major = [
      { tag: spell("2.0.0"), bump: "major", prerelease: false },
      { tag: prerelease, prerelease: true },
    ];
    expect(await view()).toMatchObject({
      latest: spell("2.0.0"),
      repository: "github:acme/tools",
      releases: [
        // What one check finds undated is all of one date.
        ...(undated ? [...major, backport] : [backport, ...major]),
        { tag: spell("1.10.0"), bump: "minor", backport: false },
        { tag: spell("1.9.0"), bump: null },
      ],
    });
  });

  test("an unchanged project costs one reply, bodiless where upstream allows, on a thorough check too", async () => {
    await followed();
    standIn.requests.length = 0;
    await check();
    advance(2 * DAY);
    await check();
    expect(standIn.requests.map(({ status }) => status)).toEqual([...unchanged, ...unchanged]);
    expect((await rowOf(name)).thoroughCheckAt > new Date()).toBe(true);
  });

  test("a version that is taken back is withdrawn, is no news, and can return", async () => {
    const pkg = await followed();
    pkg.publish(spell("2.0.0"));
    await check();
    pkg.publish(spell("2.0.1"));
    for (const version of [spell("2.0.0"), spell("2.0.1")]) pkg.withdraw(version);
    await check();
    if (vanishes) {
      advance(HOUR + SECOND);
      await check();
    }
    expect(await releaseOf(view, spell("2.0.0"))).toMatchObject({ withdrawn: true });
    expect((await view()).latest).toBe(spell("1.9.0"));
    if (pkg.restore) {
      pkg.restore(spell("2.0.0"));
      await check();
      expect((await view()).latest).toBe(spell("2.0.0"));
    }
    expect(await owed()).toEqual([spell("2.0.0")]);
  });

  test("a bad reply fails its project alone, and a bad item costs no other", async () => {
    const faults = { garbled: "garbled", dropped: "drop", broken: 500, missing: 404, removed: 410 };
    const [good, empty] = await Promise.all(["widget", "empty", ...Object.keys(faults)].map(followed));
    for (const [word, fault] of Object.entries(faults))
      standIn.fail(fault, { when: (request) => request.name === nameOf(word), times: Infinity });
    empty.empty();
    good.addBadItem();
    good.publish(spell("2.0.0"));
    await check();
    expect(await owed()).toEqual([spell("2.0.0")]);
    for (const [word, health, cause] of [
      ["empty", "failing", /no versions/],
      ["garbled", "failing", /could not be read/],
      ["dropped", "failing", /connection failed/],
      ["broken", "failing", /answered 500/],
      ["missing", "gone", /is not on/],
      ["removed", "gone", /is not on/],
    ]) {
      const lastError = expect.stringMatching(cause);
      expect(await rowOf(nameOf(word))).toMatchObject({ health, lastError, latestTag: spell("1.9.0") });
    }
    await expect(lookUp(`${id}:${nameOf("nothing")}`)).rejects.toMatchObject({
      code: "package_not_found",
    });
  });

  test("a 429 pauses the source for as long as it says, and loses nothing", async () => {
    (await followed()).publish(spell("2.0.0"));
    standIn.fail({ retryAfter: 600 });
    await check();
    standIn.requests.length = 0;
    advance(5 * MINUTE);
    await check();
    expect([standIn.requests, (await rowOf(name)).health]).toEqual([[], "ok"]);
    advance(6 * MINUTE);
    await check();
    expect(await owed()).toEqual([spell("2.0.0")]);
  });

  test("keeps to its limit of requests in flight", async () => {
    standIn.latency = 100;
    const watches = Array.from({ length: inFlight + 8 }, (_, index) => ({
      ...firstWatch(nameOf(`p${index}`)),
      upstreamId: "known",
    }));
    await findSource(id).check(watches, createMeter("scan"));
    expect(new Set(standIn.requests.flatMap(({ name }) => name || [])).size).toBe(watches.length);
    expect(standIn.mostInFlight).toBeLessThanOrEqual(inFlight);
  });
});
