import { crates } from "./crates";
import { go } from "./go";
import { maven } from "./maven";
import { nuget } from "./nuget";
import { pypi } from "./pypi";
import { startRegistry } from "./registry";
import { rubygems } from "./rubygems";

/** Every package registry but npm, each on a port of its own. */
export const startRegistries = async () => ({
  pypi: await startRegistry(pypi),
  crates: await startRegistry(crates),
  go: await startRegistry(go),
  maven: await startRegistry(maven),
  rubygems: await startRegistry(rubygems),
  nuget: await startRegistry(nuget),
});

export type Registries = Awaited<ReturnType<typeof startRegistries>>;

/** The settings that point the product at some stand-ins. */
export const settingsOf = (
  standIns: Record<string, { settings: Record<string, string> }>,
): Record<string, string> => Object.assign({}, ...Object.values(standIns).map(({ settings }) => settings));
