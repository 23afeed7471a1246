// What is particular to images and to feeds. hosts.test.ts has what they share with forges.
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startHosts } from "@/e2e/stand-ins/hosts";
import { check, listen, lookUp, owed, times } from "@/e2e/support/checks";
import { createMember } from "@/e2e/support/members";
import {
  advance,
  alerts,
  follow,
  github,
  hosts as usual,
  operator,
  resend,
  scan,
  useWorld,
} from "@/e2e/support/world";
import { explainRelease } from "@/lib/delivery-log/explain-release";
import { findReleases } from "@/lib/delivery-log/find-releases";
import { findToldRelease } from "@/lib/delivery-log/find-told-release";
import { listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { follow as followIn } from "@/lib/following/follow";
import { listImports } from "@/lib/following/imports/view-imports";
import { listFollowing } from "@/lib/following/list-following";
import { previewFollowing } from "@/lib/following/preview-following";
import { listInbox } from "@/lib/inbox/list-inbox";
import { runJobs } from "@/lib/jobs/run-jobs";
import { viewStatus } from "@/lib/operator/view-status";
import { DAY, fromNow, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { firstWatch } from "@/lib/projects/read-unfollowed";
import { createMeter } from "@/lib/scanning/meter";
import { exportList } from "@/lib/watch-list/export-list";
import { previewList } from "@/lib/watch-list/preview-import";
import { findSource } from ".";

const standIns = await Promise.all([1, 2].map(() => startHosts()));
const [own, forbidden] = standIns;

useWorld({
  GITHUB_TOKEN: "test-token",
  ALLOWED_PRIVATE_HOSTS: own.host,
});
beforeEach(() => {
  for (const standIn of standIns) standIn.reset();
  forgetSingletons("registry-tokens");
});
afterAll(() => Promise.all(standIns.map((standIn) => standIn.close())));

const yesterday = () => fromNow(-DAY);

describe("images", () => {
  test.each(["", "ghcr.io/"])(
    "on %s a pasted tag follows its variant, and a rebuild is told only if asked",
    async (host) => {
      const name = `${host}acme/web`;
      const image = usual
        .addImage("acme/web")
        .push(["1.27.2", "1.27.2-alpine", "1.27-alpine", "latest"], yesterday());
      await listen(`${name}:1.27-alpine`);
      await listen(`docker:${name}`, "pinned@example.com", { imageTags: ["1.27.2", "latest"] });
      await listen(`docker:${name}`, "rolling@example.com", { rolling: true, streams: [""] });
      await check();
      image.push(["1.27.3", "latest", "sha-1a2b3c4"]).push(["1.27.3-alpine", "1.27-alpine"]).push("1.27.2");
      await check();
      await check();
      expect(await owed()).toEqual(["1.27.3-alpine"]);
      expect(await owed("pinned@example.com")).toEqual(["1.27.2", "latest"]);
      expect(await owed("rolling@example.com")).toEqual(["1.27.3", "latest"]);
      const methods = usual.requests
        .filter(({ path }) => path.includes("manifests"))
        .map(({ method }) => method);
      expect(new Set(methods)).toEqual(new Set(["HEAD"]));
      expect(usual.requests.filter(({ path }) => path.startsWith("/token"))).toHaveLength(1);
    },
  );

  test.each(["", "quay.io/"])(
    "on %s a long list is known whole, so an old tag pushed again is no news",
    async (host) => {
      const image = usual.addImage("acme/web").push("0.9.0", fromNow(-2 * DAY));
      image.push(
        times(1010, (index) => `1.0.${index}`),
        yesterday(),
      );
      await listen(`docker:${host}acme/web`);
      image.push(["0.9.0", "9.0.0"]);
      await check();
      expect(await owed()).toEqual(["9.0.0"]);
    },
  );

  test("a follower can name an image's repository for its notes", async () => {
    const image = usual.addImage("acme/web").push("1.0.0", yesterday());
    await follow("docker:acme/web", undefined, { repository: "acme/web" });
    github.addRepo("acme/web").release("v1.1.0", { body: "- Add streaming replies" });
    image.push("1.1.0");
    await scan();
    expect(alerts()[0].text).toContain("Add streaming replies");
  });

  test("a registry's realm and next page are vetted, and its pages are bounded", async () => {
    const reason = async () =>
      (await findSource("docker").check([firstWatch(`${own.url}/acme/web`)], createMeter("scan")))[0].reason;
    const pageThen = (next) => ({
      status: 200,
      headers: { link: `<${next}>; rel="next"` },
      body: { tags: ["1.0"] },
    });
    own.realm = `${forbidden.url}/token`;
    expect(await reason()).toContain("ALLOWED_PRIVATE_HOSTS");
    own.fail(pageThen(forbidden.url));
    expect(await reason()).toContain("ALLOWED_PRIVATE_HOSTS");
    own.fail(pageThen("?more"), { times: Infinity });
    expect(await reason()).toContain("more tags than can be read");
    expect(forbidden.requests).toEqual([]);
  });
});

describe("feeds", () => {
  test.each(["atom", "rss"])(
    "in %s, entries go by id, and mail has safe notes and no secret",
    async (format) => {
      const feed = own.addFeed("news?key=s3cret", format).post("Weekly", { at: yesterday() });
      await follow(feed.url);
      feed.entries[0].title = "Weekly, edited";
      feed.post("Weekly", {
        html: '<p>See *this*</p>\n\n    <a href="/more">more</a><script>alert(1)</script>',
      });
      await scan();
      const [{ subject, html }] = alerts();
      expect(subject).toBe("New release: Acme news Weekly (2)");
      expect(html).toMatch(/See \*this\*[^]*href="https:\/\/news.example\/more"/);
      expect(JSON.stringify(resend.mails)).not.toMatch(/s3cret|alert\(1\)/);

      times(10, (index) =>
        feed.post(["nightly", "Beta testers wanted", "Web 2.0"][index] ?? `Post ${index}`),
      );
      await check();
      advance(2 * DAY);
      await check();
      expect(await owed()).toHaveLength(11);
      expect(await db().release.count({ where: { missingSince: { not: null } } })).toBe(0);
    },
  );

  test("a secret in the address is in the workspace's export, and on none of its pages", async () => {
    const feed = own.addFeed("s3cret?key=s3cret").post("Old", { at: yesterday() });
    const { actor, workspaceId } = await createMember();
    const ask = (useCase, input = {}) => useCase(actor, workspaceId, input);
    const shown = [
      await ask(followIn, { projects: feed.url }),
      await ask(followIn, { projects: `${feed.url}-gone` }).catch(({ extra }) => extra),
    ];
    await ask(followIn, { projects: `${feed.url}-gone https://news.example/?key=s3cret` });
    await runJobs(fromNow(MINUTE));
    advance(MINUTE);
    feed.post("New");
    await scan();
    own.fail(500, { times: Infinity });
    await check();

    const { id, projectId } = await db().release.findFirstOrThrow({ where: { tag: "New" } });
    const following = await ask(listFollowing, { q: "Acme", sort: "name" });
    const named = [
      following,
      await ask(previewFollowing, { subscriptionId: following.items[0].id }),
      await ask(listInbox, { projectId }),
      await ask(listDeliveries),
      await ask(findReleases, { project: "Acme" }),
      await ask(findToldRelease, id),
      await ask(explainRelease, id),
      await viewStatus(operator),
    ];
    for (const page of named) expect(JSON.stringify(page)).toContain("Acme news");
    const upload = { query: {}, read: async () => Buffer.from(`- ${feed.url}-new\n- ${feed.url}-new`) };
    shown.push(...named, await ask(listImports), await ask(previewList, upload));
    expect(shown.filter((page) => JSON.stringify(page).includes("s3cret"))).toEqual([]);
    expect(await ask(exportList)).toContain(feed.url);
  });

  test("entries with no id and one link are each told once", async () => {
    const feed = own.addFeed("changes");
    function show(...titles) {
      const items = titles.map((title) => `<item><title>${title}</title><link>/changes</link></item>`);
      feed.raw = {
        bytes: `<rss version="2.0"><channel><title>Acme</title>${items.join("")}</channel></rss>`,
      };
    }
    show("A");
    await listen(feed.url);
    for (const titles of ["BA", "CB"]) {
      show(...titles);
      await check();
    }
    expect(await owed()).toEqual(["B", "C"]);
  });

  test("the declared charset is honoured, and entities and a flood of tags are refused", async () => {
    const rss = (title) =>
      `<rss version="2.0"><channel><title>${title}</title><item><link>/a</link></item></channel></rss>`;
    const serve = (name, raw) => lookUp(Object.assign(own.addFeed(name), { raw }).url);
    const latin = (prolog) => Buffer.from(prolog + rss("Café"), "latin1");
    expect((await serve("a", { bytes: latin('<?xml version="1.0" encoding="ISO-8859-1"?>') })).title).toBe(
      "Café",
    );
    expect((await serve("b", { bytes: latin(""), contentType: "text/xml; charset=latin1" })).title).toBe(
      "Café",
    );
    const quoted = Buffer.from(rss("\x93Hi\x94"), "latin1");
    for (const [name, raw] of Object.entries({
      windows: { bytes: quoted, contentType: 'application/rss+xml, text/xml; charset="windows-1252"' },
      marked: {
        bytes: Buffer.from(`\uFEFF${rss("“Hi”")}`, "utf16le"),
        contentType: "text/xml; charset=latin1",
      },
    }))
      expect((await serve(name, raw)).title).toBe("“Hi”");
    const bytes = `<!DOCTYPE rss [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>${rss("&b;")}`;
    await expect(serve("c", { bytes })).rejects.toThrow("XML entities");
    await expect(serve("d", { bytes: rss("<b/>".repeat(250_000)) })).rejects.toThrow("250,000 tags");
  });
});
