import { HOOK_CHANNELS, startHooks } from "@/e2e/stand-ins/hooks";
import { addHookRoom } from "@/e2e/support/hook-rooms";
import { followThroughApi } from "@/e2e/support/subscribers";
import { findChannel } from "@/lib/channels";
import { LANE_CONCURRENCY } from "@/lib/delivery/lanes";
import { SECOND, sleep } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { figure, heading } from "./report";
import { AUTH_SECRET, withRig, type Rig } from "./rig";

const LATENCY = 250;
/** Each channel gets as many destinations as its limits let through in this time. */
const LASTS = 15 * SECOND;

type Hooks = Awaited<ReturnType<typeof startHooks>>;

/** The least time in which one host can take this many messages. */
function leastTime(id: string, messages: number) {
  const { count, per } = findChannel(id)!.limits!.lane;
  const byRate = ((messages - count) * per) / count + LATENCY;
  return Math.max(byRate, Math.ceil(messages / LANE_CONCURRENCY) * LATENCY);
}

/** Written straight to the database, each in a workspace of its own, and following the one project there is. */
async function addDestinations(rig: Rig, hooks: Hooks, id: string, count: number) {
  const added = Array.from({ length: count }, () => addHookRoom(hooks, id));
  await rig.query(
    `WITH workspace AS (
      INSERT INTO "Workspace" (name, "createdAt") SELECT each->>'target', 'epoch' FROM jsonb_array_elements($2) each RETURNING id, name
    ), destination AS (
      INSERT INTO "Destination" ("workspaceId", channel, target, lane, secret, own, "verifiedAt")
      SELECT id, $1, target, lane, decode(secret, 'hex'), false, 'epoch'
      FROM jsonb_to_recordset($2) given(target text, lane text, secret text) JOIN workspace ON name = target RETURNING id
    )
    INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
    SELECT project.id, destination.id, 'active', "followedSince" FROM destination, "Project" project`,
    [id, JSON.stringify(added.map(({ row }) => ({ ...row, secret: row.secret.toString("hex") })))],
  );
  return added.map(({ room }) => room);
}

export const channels = () =>
  withRig(async (rig) => {
    heading(
      `One release to many destinations on one host that answers in ${LATENCY} ms, beside 100 on a dead one`,
    );
    const [hooks, dead] = await Promise.all([startHooks({ latency: LATENCY }), startHooks()]);
    const settings = { ...hooks.settings, ALLOWED_PRIVATE_HOSTS: "127.0.0.1" };
    configure({ ...settings, AUTH_SECRET });
    const product = await rig.start({ ...settings, SCHEDULER: "internal" });
    const repo = rig.github.addRepo("acme/widget");
    repo.release("v1.0.0");
    await followThroughApi(product, rig.resend, repo.fullName);

    for (const [index, id] of HOOK_CHANNELS.entries()) {
      let count = 1;
      while (leastTime(id, count) < LASTS) count++;
      dead.fail("stall", { times: Infinity });
      // Telegram has only the one host.
      if (id !== "telegram") await addDestinations(rig, dead, id, 100);
      const rooms = await addDestinations(rig, hooks, id, count);
      repo.release(`v1.${index + 1}.0`);
      const ticking = product.tick({ all: true });
      const giveUpAt = Date.now() + 10 * LASTS;
      while (rooms.some(({ messages }) => !messages.length) && Date.now() < giveUpAt) await sleep(100);
      await sleep(2 * LATENCY);

      const took = hooks.requests.at(-1)!.at + LATENCY - hooks.requests[0]!.at;
      figure(`${id}: ${count} messages`, took / SECOND, "s");
      figure("  over the least that its limits allow", took / leastTime(id, count), "×", { atMost: 1.25 });
      figure("  refused with 429", hooks.requests.filter(({ status }) => status === 429).length, "", {
        atMost: 0,
      });
      figure("  lost or doubled", rooms.filter(({ messages }) => messages.length !== 1).length, "", {
        atMost: 0,
      });
      await rig.query(`DELETE FROM "Workspace"`);
      for (const standIn of [hooks, dead]) standIn.reset();
      await ticking;
    }
    await Promise.all([hooks.close(), dead.close()]);
  });
