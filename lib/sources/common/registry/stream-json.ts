import { setImmediate } from "node:timers/promises";
import { JSONParser } from "@streamparser/json";

/**
 * Hands over the values at some paths (`$.time`, `$.versions.*`) as they arrive, and keeps nothing else.
 * A document of any size then takes little memory, and other work goes on between its chunks.
 */
export async function streamJson(
  body: AsyncIterable<Uint8Array>,
  paths: string[],
  onValue: (path: string[], value: unknown) => void,
) {
  const parser = new JSONParser({ paths, keepStack: false });
  parser.onValue = ({ stack, key, value }) =>
    onValue([...stack.slice(1).map((parent) => parent.key), key].map(String), value);
  for await (const chunk of body) {
    parser.write(chunk);
    await setImmediate();
  }
  if (!parser.isEnded) throw new Error("The document is cut short.");
}
