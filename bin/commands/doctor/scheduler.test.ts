import { expect, test, vi } from "vitest";
import { configure } from "@/lib/platform/config";
import { schedulerCheck } from "./scheduler";

// No stand-in can have the public address that this check turns on.
vi.mock("@/lib/platform/qstash", async (original) => ({
  ...(await original()),
  findSchedule: async () => ({ isPaused: true }),
}));

function findingsAt(BASE_URL) {
  const keys = { QSTASH_TOKEN: "token", QSTASH_CURRENT_SIGNING_KEY: "one", QSTASH_NEXT_SIGNING_KEY: "two" };
  configure({ ...keys, BASE_URL, SCHEDULER: "qstash", QSTASH_URL: "https://qstash.example.com" });
  return schedulerCheck().run();
}

test("a schedule that is paused is a problem", async () => {
  expect(await findingsAt("https://releases.example.com")).toMatchObject([
    { level: "problem", text: expect.stringContaining("paused") },
  ]);
});

test.each([
  ["http://localhost:3000", false],
  ["http://192.168.1.20", false],
  ["http://[fd00::1]:3000", false],
  ["http://shipbell:3000", false],
  ["https://releases.internal", false],
  ["https://releases.example.com", true],
])("whether QStash can reach %s is %s", async (BASE_URL, reachable) => {
  const findings = await findingsAt(BASE_URL);
  expect(findings.some(({ text }) => text.startsWith("QStash cannot reach"))).toBe(!reachable);
});
