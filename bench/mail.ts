import { addSubscribers, audit, followThroughApi } from "@/e2e/support/subscribers";
import { sleep } from "@/lib/platform/clock";
import { figure, heading } from "./report";
import { peakMemory, withRig } from "./rig";

const ADDRESSES = 100_000;

const NOTES = Array.from(
  { length: 12 },
  (_, n) => `* Fix the case in which \`option${n}\` was ignored, by @someone in #${4200 + n}`,
).join("\n");

function sendToAll(requestsPerSecond: number, leastRate: number) {
  return withRig(async (rig) => {
    const { github, resend } = rig;
    const repo = github.addRepo("acme/widget");
    repo.release("v1.0.0");
    Object.assign(resend, { requestsPerSecond, latency: 50 });
    const product = await rig.start({ SCHEDULER: "internal" });
    await followThroughApi(product, resend, "acme/widget");
    await addSubscribers(rig.databaseUrl, "acme/widget", ADDRESSES - 1);
    await rig.query("VACUUM ANALYZE");
    resend.keepBodies = false;
    resend.mails.length = 0;

    repo.release("v1.1.0", { body: NOTES });
    const detectedAt = Date.now();
    const ticking = product.tick({ all: true });
    while (resend.mails.length < ADDRESSES / 3) await sleep(50);
    const askedAt = Date.now();
    const body = JSON.stringify({ email: "newcomer@example.com", repo: "acme/widget" });
    await fetch(`${product.url}/api/subscribe`, {
      method: "POST",
      headers: { "x-api-key": product.apiKey },
      body,
    });
    for (let sent = -1; resend.mails.length > sent; await sleep(3000)) sent = resend.mails.length;
    await ticking;

    const alerts = resend.mails.filter(({ subject }) => subject.startsWith("New release"));
    const { lost, doubled } = audit(alerts, ADDRESSES);
    figure("mails a second", (alerts.length / (alerts.at(-1)!.at - alerts[0]!.at)) * 1000, "", {
      atLeast: leastRate,
    });
    figure("first batch, from the start of the check", (alerts[0]!.at - detectedAt) / 1000, "s", {
      atMost: 3,
    });
    figure(
      "a confirmation asked for meanwhile",
      (resend.mailsTo("newcomer@example.com")[0]!.at - askedAt) / 1000,
      "s",
      { atMost: 2 },
    );
    figure("peak memory", peakMemory(product), "MB", { atMost: 350 });
    figure("requests refused with 429", resend.requests.filter(({ status }) => status === 429).length, "");
    figure("lost or doubled", lost + doubled, "", { atMost: 0 });
  });
}

export async function mail() {
  heading("One release to 100,000 addresses, Resend at 10 requests a second and 50 ms");
  await sendToAll(10, 900);
  heading("The same with the limit lifted");
  await sendToAll(100_000, 5000);
}
