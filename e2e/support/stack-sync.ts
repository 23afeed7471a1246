// The calls that sync a stack, made through their real handlers.
import { beforeEach } from "vitest";
import { stackSyncCalls as calls } from "@/lib/api/v1/stack-sync";
import { sleep } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { isUnderWay } from "@/lib/platform/shared-run";
import { createMember, signedInBy } from "./members";
import { call } from "./routes";
import { dependenciesOf } from "./stacks";

export let ada, stackId;

export const useAda = () => beforeEach(async () => void (ada = await createMember()));

export async function settled() {
  while (isUnderWay("background:work") || isUnderWay("background:jobs:stackLookUp")) await sleep(1);
}

/** As Ada, on her stack. It waits out the work that the call starts. */
export async function ask(name, body?, options = {}) {
  const { handler, method } = calls[name];
  const params = { workspaceId: ada.workspaceId, stackId };
  const reply = await call(handler, {
    method: method.toUpperCase(),
    params,
    body,
    headers: signedInBy(ada.cookie),
    ...options,
  });
  await settled();
  return reply;
}

export const manifest = (dependencies) => JSON.stringify({ dependencies }, null, 2);

export function form(files, settings?) {
  const data = new FormData();
  for (const [path, text] of Object.entries(files)) data.append("file", new Blob([text]), path);
  if (settings) data.append("settings", JSON.stringify(settings));
  return data;
}

/** Makes the stack that later calls are about. */
export async function createBy(name, body) {
  ({ stackId } = (await ask(name, body)).body);
}

export const create = (dependencies, settings = {}) =>
  createBy(
    "createFromFiles",
    form({ "package.json": manifest(dependencies) }, { name: "Shop", ...settings }),
  );

export const stack = () => db().stack.findUniqueOrThrow({ where: { id: stackId } });
export const runs = async () =>
  (await dependenciesOf(stackId)).map(({ name, version }) => `${name}@${version}`);
