import fc from "fast-check";
import { expect, test } from "vitest";
import { advance, emptyTables, follow, github, resend, scan, told, useWorld } from "@/e2e/support/world";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";

useWorld();

const pick = fc.nat(1000);
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ do: fc.constant("ship"), count: fc.constantFrom(1, 1, 2, 15), old: fc.boolean() }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ do: fc.constant("poll"), after: fc.constantFrom(MINUTE, 2 * HOUR, 2 * DAY) }),
  },
  fc.record({
    do: fc.constantFrom("draft", "publish", "prerelease", "promote", "edit", "recreate", "flicker", "outage"),
    pick,
  }),
);

/** Plays the steps upstream, and returns the stable releases that came out. */
async function play(repo, steps) {
  const [out, drafts, prereleases] = [[], [], []];
  let count = 0;
  const nextTag = () => `v${(++count * 7) % 3}.${count}.0`;
  const take = (list, index) => list.splice(index % list.length, 1);
  const one = (index) => take([...out], index);
  const actions = {
    ship({ count, old }) {
      for (let n = 0; n < count; n++) {
        const tag = nextTag();
        repo.release(tag, old ? { createdAt: new Date(Date.now() - 500 * DAY), makeLatest: false } : {});
        out.push(tag);
      }
    },
    async poll({ after }) {
      advance(after);
      await scan();
    },
    draft: () => drafts.push(nextTag()) && repo.release(drafts.at(-1), { draft: true }),
    publish: ({ pick }) => take(drafts, pick).forEach((tag) => out.push(tag) && repo.publish(tag)),
    prerelease: () => prereleases.push(nextTag()) && repo.release(prereleases.at(-1), { prerelease: true }),
    promote: ({ pick }) =>
      take(prereleases, pick).forEach((tag) => out.push(tag) && repo.edit(tag, { prerelease: false })),
    edit: ({ pick }) => one(pick).forEach((tag) => repo.edit(tag, { name: `Edited ${pick}` })),
    recreate: ({ pick }) => one(pick).forEach((tag) => (repo.deleteRelease(tag), repo.release(tag))),
    async flicker({ pick }) {
      for (const tag of one(pick)) {
        repo.deleteRelease(tag);
        await scan();
        repo.release(tag);
      }
    },
    async outage() {
      const lift = github.fail(502, { times: Infinity });
      await scan();
      lift();
    },
  };
  for (const each of steps) {
    advance(SECOND);
    await actions[each.do](each);
  }
  return out;
}

test.each([
  ["anonymous REST", ""],
  ["GraphQL", "test-token"],
])(
  "any history, polled at any times over %s, tells each release once",
  { timeout: 120 * SECOND },
  async (_, token) => {
    configure({ GITHUB_TOKEN: token });
    const property = fc.asyncProperty(
      fc.nat(25),
      fc.array(step, { minLength: 5, maxLength: 16 }),
      async (existing, steps) => {
        await emptyTables();
        for (const standIn of [github, resend]) standIn.reset();
        github.quota.anonymous.limit = 5000;
        const repo = github.addRepo("acme/widget");
        // With a release from the start, a tag that outlives its release is no news in itself.
        for (let n = 0; n <= existing; n++) repo.release(`v0.0.${n}`);
        await follow("acme/widget");

        const out = await play(repo, steps);
        await scan();
        // A change far down the list that leaves its total alone waits for the daily thorough check.
        advance(2 * DAY);
        await scan();
        expect(told().sort()).toEqual(out.sort());
      },
    );
    await fc.assert(property, { seed: 20, numRuns: Number(process.env.TEST_RUNS ?? 10) });
  },
);
