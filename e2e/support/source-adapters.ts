// How to work each source's stand-in. The contract suite, the end-to-end test and the benchmark all walk this table.
import type { FaultOptions } from "../stand-ins/faults";
import type { LoggedRequest, WireFault } from "../stand-ins/http";
import type { NpmStandIn } from "../stand-ins/npm";
import { startRegistries } from "../stand-ins/registries";
import type { RegistryStandIn } from "../stand-ins/registries/registry";

export const REPOSITORY = "https://github.com/Acme/Tools";

type Request = LoggedRequest & { name?: string };

interface StandIn {
  url: string;
  requests: Request[];
  latency: number;
  mostInFlight: number;
  fail(fault: WireFault | number | { retryAfter: number }, options?: FaultOptions<Request>): unknown;
  reset(): void;
  close(): Promise<void>;
}

export interface Adapter {
  standIn: StandIn;
  settings: Record<string, string>;
  /** The limits that docs/sources.md states. */
  inFlight: number;
  perSecond: number;
  /** A project's name, which for a word in lower case is its key too. */
  nameOf(word: string): string;
  /** A semver version in the source's own spelling. */
  spell(version: string): string;
  /** Its list has no dates. */
  undated?: boolean;
  /** What is taken back leaves no trace in its list. */
  vanishes?: boolean;
  /** The statuses that an unchanged project is answered with, if not one 304. */
  unchanged?: number[];
  add(name: string): {
    publish(version: string, at?: Date): unknown;
    withdraw(version: string): unknown;
    /** Where a withdrawal can be taken back. */
    restore?(version: string): unknown;
    addBadItem(): unknown;
    empty(): unknown;
  };
}

const TOO_LONG = "9".repeat(300);
const asGiven = (text: string) => text;

/** `emptyList` is for a registry that would itself answer 404. */
function registryAdapter(
  standIn: RegistryStandIn,
  inFlight: number,
  perSecond: number,
  emptyList?: object,
): Adapter {
  return {
    ...{ standIn, settings: standIn.settings, inFlight, perSecond, nameOf: asGiven, spell: asGiven },
    add(name) {
      const pkg = standIn.addPackage(name, { repository: REPOSITORY });
      return {
        publish: (version, at) => pkg.publish(version, at),
        withdraw: (version) => pkg.withdraw(version),
        restore: (version) => pkg.withdraw(version, false),
        addBadItem: () => pkg.publish(TOO_LONG),
        empty: () => (emptyList ? pkg.serveInstead("list", emptyList) : pkg.change([])),
      };
    },
  };
}

function goAdapter(standIn: RegistryStandIn): Adapter {
  return {
    ...registryAdapter(standIn, 16, 100),
    nameOf: (word) => `github.com/acme/tools/${word}`,
    // From v2 on it would be another module.
    spell: (version) => version.replace(/^\d+/, (major) => `v${Number(major) - 1}`),
    undated: true,
    unchanged: [200],
    add(name) {
      const pkg = standIn.addPackage(name);
      // It takes a further version to say so, which retracts itself too.
      function retract(version: string, withdrawn: boolean) {
        const messenger = `v1.99.${pkg.revision}`;
        pkg.withdraw(version, withdrawn).publish(messenger).withdraw(messenger);
      }
      return {
        publish: (version) => pkg.publish(version),
        withdraw: (version) => retract(version, true),
        restore: (version) => retract(version, false),
        addBadItem: () => pkg.publish(TOO_LONG),
        empty: () => pkg.change([]),
      };
    },
  };
}

const npmAdapter = (standIn: NpmStandIn): Adapter => ({
  ...{ standIn, settings: { NPM_REGISTRY_URL: standIn.url }, inFlight: 32, perSecond: 500, spell: asGiven },
  nameOf: (word) => `@acme/${word}`,
  add(name) {
    const pkg = standIn.addPackage(name, { repository: REPOSITORY });
    return {
      publish: (version, at) => pkg.publish(version, { at }),
      withdraw: (version) => pkg.unpublish(version),
      addBadItem: () => pkg.publish(TOO_LONG, { tag: "odd" }),
      empty: () => pkg.serveInstead({ name }),
    };
  },
});

/** By source. npm's stand-in is given, as most callers have one already. */
export async function startAdapters(npm: NpmStandIn) {
  const registries = await startRegistries();
  const { pypi, crates, go, maven, rubygems, nuget } = registries;
  const adapters: Record<string, Adapter> = {
    npm: npmAdapter(npm),
    pypi: { ...registryAdapter(pypi, 16, 50), spell: (version) => version.replace("-rc.", "rc") },
    crates: registryAdapter(crates, 32, 200),
    go: goAdapter(go),
    maven: {
      ...registryAdapter(maven, 16, 50),
      nameOf: (word) => `com.acme:${word}`,
      spell: (version) => version.replace("-rc.", "-RC"),
      undated: true,
      vanishes: true,
    },
    rubygems: {
      ...registryAdapter(rubygems, 8, 10, []),
      spell: (version) => version.replace("-rc.", ".rc"),
      vanishes: true,
    },
    nuget: { ...registryAdapter(nuget, 16, 100), nameOf: (word) => `acme.${word}` },
  };
  const standIns = Object.values(adapters).map(({ standIn }) => standIn);
  return {
    adapters,
    registries,
    reset: () => standIns.forEach((standIn) => standIn.reset()),
    close: () => Promise.all(standIns.map((standIn) => standIn.close())),
  };
}
