/* eslint-disable @typescript-eslint/no-explicit-any -- It judges whatever it is sent. */

const TEXT_LIMITS: Record<string, number> = { section: 3000, header: 150, button: 75 };

function* nodesIn(value: any): Generator<any> {
  if (typeof value !== "object" || !value) return;
  if (!Array.isArray(value)) yield value;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

function isValid(node: any) {
  if (/^(mrkdwn|plain_text)$/.test(node.type)) return node.text?.length > 0 && node.text.length <= 3000;
  if (node.type === "overflow" && node.options.length > 5) return false;
  if (node.type === "actions" && !(node.elements.length >= 1 && node.elements.length <= 25)) return false;
  const actionIds = (node.elements ?? []).flatMap((element: any) => element.action_id ?? []);
  if (new Set(actionIds).size < actionIds.length) return false;
  if (node.options?.some(({ text, value }: any) => text.text.length > 75 || value.length > 150)) return false;
  return !(node.text?.text?.length > TEXT_LIMITS[node.type]!);
}

export const areValidBlocks = (blocks: any, most: number) =>
  Array.isArray(blocks) && blocks.length <= most && [...nodesIn(blocks)].every(isValid);

export const isValidView = (view: any) =>
  areValidBlocks(view.blocks, 100) &&
  !(view.private_metadata?.length > 3000) &&
  (view.type === "home" ||
    (view.title.text.length <= 24 &&
      (!!view.submit || !view.blocks.some(({ type }: any) => type === "input"))));

/** Those whom Slack would notify of this text. */
export const pingedBy = (text: string, linkNames: boolean) => [
  ...(text.match(/<[!@][^>]+>/g) ?? []),
  ...((linkNames && text.match(/(?<!\w)@\w+/g)) || []),
];
