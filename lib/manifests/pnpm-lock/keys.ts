// A package's key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6 and `name@1.0.0` in 9.
import { PATH, readSpec, splitAt, type Wanted } from "../common/npm";
import { WHY } from "../common/rows";
import { fieldsOf, textOf, type Fields } from "../common/values";

/** A patch's hash is written as a peer is. */
export const withoutPeers = (text: string) => text.split("(", 1)[0]!;

export const keyOf = (name: string, version: string, major: number) =>
  major === 9 ? `${name}@${version}` : `/${name}${major === 5 ? "/" : "@"}${version}`;

/** Before version 9, what is not from the default registry has its name and version as fields. */
function identifyByFields(key: string, entry: Fields): Wanted {
  const name = textOf(entry.name) || key;
  const version = textOf(entry.version);
  const { type, tarball } = fieldsOf(entry.resolution);
  if (type) return { name, reason: type === "git" ? WHY.git : PATH };
  // Another registry's key starts with its host, and goes on as the default one's does.
  const rest = key.slice(key.indexOf("/") + 1);
  const isRegistry =
    !/^(?:@|file:)/.test(key) && ["/", "@"].some((sign) => rest.startsWith(name + sign + version));
  return readSpec(name, isRegistry ? version : textOf(tarball) || version);
}

export function identify(key: string, entry: Fields, major: number): Wanted {
  if (major === 9) return readSpec(...splitAt(key));
  if (entry.name || fieldsOf(entry.resolution).type || !key.startsWith("/"))
    return identifyByFields(key, entry);
  if (major === 6) return readSpec(...splitAt(key.slice(1)));
  const slash = key.lastIndexOf("/");
  return readSpec(key.slice(1, slash), key.slice(slash + 1).split("_", 1)[0]!);
}
