// js-yaml 5 refuses a `]` or a quoted line that is indented too little, which GitHub and Compose accept. So this is 4.
import yaml from "js-yaml";
import { figure } from "./figures";

export type Listener = NonNullable<yaml.LoadOptions["listener"]>;

interface Reading {
  /** `aliasCharacters` is what aliases may add when written out, and `mergedKeys` what `<<` may. */
  limits: { depth: number; aliasCharacters: number; mergedKeys: number };
  /** Makes the error to throw. `cause` is a sentence. */
  broken(cause: string, line?: number): Error;
  listener?: Listener;
}

// Every scalar is text, so 1.10 stays "1.10". Tags such as Compose's `!override` are passed over.
const schema = yaml.FAILSAFE_SCHEMA.extend({
  implicit: [new yaml.Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" })],
  explicit: (["scalar", "sequence", "mapping"] as const).map(
    (kind) => new yaml.Type("", { kind, multi: true }),
  ),
});

/** An alias costs the parser little, but whoever walks the result pays for each use. */
function countingAliases({ limits, broken, listener }: Reading): Listener {
  let left = limits.aliasCharacters;
  function walk(value: unknown, depth: number) {
    left -= typeof value === "string" ? value.length + 1 : 1;
    if (left < 0 || depth > limits.depth) {
      const most = `${figure(limits.aliasCharacters)} characters, ${limits.depth} levels deep`;
      throw broken(`YAML aliases may stand for at most ${most}.`);
    }
    if (Array.isArray(value)) for (const item of value) walk(item, depth + 1);
    else if (value && typeof value === "object") for (const pair of Object.entries(value)) walk(pair, depth);
  }
  let isLeaf = false;
  return function (event, state) {
    // Only an alias has a value but no kind.
    if (event === "close" && isLeaf && !state.kind && state.result) walk(state.result, 0);
    isLeaf = event === "open";
    listener?.call(this, event, state);
  };
}

/** The documents of a stranger's YAML. */
export function loadYaml(text: string, reading: Reading) {
  const { depth: maxDepth, mergedKeys: maxTotalMergeKeys } = reading.limits;
  const options = { schema, maxDepth, maxTotalMergeKeys, listener: countingAliases(reading) };
  try {
    return yaml.loadAll(text, null, options);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    if (error.reason.includes("maxTotalMergeKeys"))
      throw reading.broken(`YAML may merge at most ${figure(maxTotalMergeKeys)} keys and maps with <<.`);
    // A password that starts with `*` or `!` reads as an alias or a tag, which the reason would quote.
    const cause = error.reason.replace(/(?: "| !<|: )[^]*/, "");
    throw reading.broken(`This cannot be read as YAML: ${cause}.`, error.mark && error.mark.line + 1);
  }
}
