import { z } from "zod";
import { isAllowedUrl, privateHostIn } from "@/lib/platform/private-hosts";

interface Shape {
  /** A vendor's hosts. One that the operator lists may stand in for them. */
  host?: RegExp;
  /** The path and the query. */
  path?: RegExp;
  /** What to say of an address of another shape. */
  expected: string;
}

function faultOf(text: string, { host, path, expected }: Shape) {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) return expected;
  const refusal = privateHostIn(url);
  if (refusal) return refusal.message;
  if (/%(?![0-7][\da-f])/i.test(url.username + url.password))
    return "Use ASCII for the user name and password.";
  const isVendor = !host || host.test(url.origin) || isAllowedUrl(url);
  return isVendor && (!path || path.test(url.pathname + url.search)) ? null : expected;
}

/** An address to post to. What is plainly private is refused here, and the rest as the connection is made. */
export const addressField = (shape: Shape) =>
  z
    .string(shape.expected)
    .trim()
    .max(2000, "Use at most 2,000 characters.")
    .superRefine((text, context) => {
      const fault = faultOf(text, shape);
      if (fault) context.addIssue(fault);
    })
    .transform((text) => Object.assign(new URL(text), { hash: "" }));

/** The usual identity of a destination that is one address: its host is its lane. */
export function byAddress(url: string, label: (host: string) => string) {
  const { origin, hostname } = new URL(url);
  return { target: url, lane: origin, label: label(hostname) };
}
