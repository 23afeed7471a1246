// An address that a user supplies must not lead into the operator's own network.
import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector } from "undici";
import { config } from "./config";
import { singleton } from "./singleton";

class PrivateHost extends Error {
  override name = "PrivateHost";

  constructor(host: string) {
    super(`${host} is a private address. The site's operator can allow it in ALLOWED_PRIVATE_HOSTS.`);
  }
}

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");

/** Whether an IP address is on the public internet. One that wraps another, as NAT64 and 6to4 do, is not. */
export function isPublicAddress(text: string) {
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address instanceof ipaddr.IPv4 || address.match(GLOBAL_IPV6));
}

const unbracketed = (host: string) => host.replace(/^\[|\]$/g, "");

/** Whether the operator has listed the host, alone or with this port. */
export function isAllowedUrl({ hostname, port, protocol }: Pick<URL, "hostname" | "port" | "protocol">) {
  const withPort = `${hostname}:${port || (protocol === "https:" ? "443" : "80")}`;
  return config().ALLOWED_PRIVATE_HOSTS.some(
    (allowed) => unbracketed(allowed) === unbracketed(hostname) || allowed === withPort,
  );
}

/** The refusal of an address that is plainly private, without asking DNS. */
export function privateHostIn(url: URL) {
  const host = unbracketed(url.hostname).replace(/\.$/, "");
  const isPrivate = isIP(host)
    ? !isPublicAddress(host)
    : /^[^.]*$|\.(localhost|local|internal|home\.arpa)$/.test(host);
  return isPrivate && !isAllowedUrl(url) ? new PrivateHost(url.hostname) : null;
}

/** The socket gets the very addresses that were checked, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (hostname, options, callback) =>
  lookup(hostname, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === "string" ? [found] : found.map(({ address }) => address);
    callback(error ?? (addresses.every(isPublicAddress) ? null : new PrivateHost(hostname)), found, family);
  });

function createAgent() {
  const anywhere = buildConnector({});
  const publicOnly = buildConnector({ lookup: publicLookup });
  return new Agent({
    connect(options, callback) {
      const { hostname } = options;
      if (isAllowedUrl(options)) anywhere(options, callback);
      else if (isIP(hostname) && !isPublicAddress(hostname)) callback(new PrivateHost(hostname), null);
      else publicOnly(options, callback);
    },
  });
}

/** Checks each connection as it is made, those of redirects too. */
export const guardedAgent = () =>
  singleton(`guarded-agent:${config().ALLOWED_PRIVATE_HOSTS.join()}`, createAgent);
