// The short fault run. The benchmark `faults` is the full one.
import { test } from "vitest";
import { runFaults } from "./fault-run";
import { CHAT_CHANNELS } from "./fault-run/recipients";

const processFaults = { "killed while sending": 2, "frozen past its lease": 1, "crashed while sending": 1 };
const SHORT = { workers: 2, waves: 3, waveTime: 2000, harsh: false, processFaults };

// Each process and each database adds a listener for our exit.
process.setMaxListeners(20);

// Side by side, as most of each is waiting for the leases of stricken processes to run out.
test.concurrent.for([
  // More readers than one window of the audience, so that faults also fall while it is being expanded.
  { transport: "resend", followers: 60, readers: 6500, issueEvery: 3, rooms: 2, siteWorks: false },
  { transport: "smtp", followers: 9, readers: 100, issueEvery: 1, rooms: 0, siteWorks: true },
])(
  "with mail by $transport, faults lose nothing, and double only what a channel allows",
  { timeout: 420_000 },
  async (plan, { expect }) => {
    const { tallies, strikes, problems } = await runFaults({ ...SHORT, ...plan });
    const chats = plan.rooms ? CHAT_CHANNELS : [];
    expect(problems).toEqual([]);
    expect(Object.keys(tallies).sort()).toEqual(["email", "newsletter", ...chats].sort());
    expect(strikes.flatMap(({ struck, kind }) => [struck, kind])).toEqual(
      expect.arrayContaining([
        plan.transport,
        ...chats,
        "github",
        "npm",
        "osv",
        ...Object.keys(processFaults),
      ]),
    );
  },
);
