import ipaddr from "ipaddr.js";
import { config } from "./config";

/** The nearest hop that is not a trusted proxy. One IPv6 customer has a whole /64, so that counts as one. */
export function clientAddress(forwardedFor: string | null) {
  const hops = (forwardedFor ?? "").split(",").map(withoutPort);
  const client = hops.findLast((hop) => !config().TRUSTED_PROXIES(hop, 0)) ?? hops[0]!;
  if (!ipaddr.isValid(client)) return "unknown";
  const address = ipaddr.process(client);
  return address instanceof ipaddr.IPv6 ? `${address.parts.slice(0, 4).join(":")}/64` : address.toString();
}

// Some load balancers write the client's port too.
const withoutPort = (hop: string) => hop.trim().replace(/^(?:\[(.*)\]|([\d.]+)):\d+$/, "$1$2");
