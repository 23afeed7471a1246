import { nameReader } from "../common/names";

export const parseName = nameReader({
  id: "pypi",
  purl: "pypi",
  links: [/^pypi\.(?:python\.)?org\/(?:project|p|simple|pypi)\/([^/?#]+)/i],
  // Extras and a version may follow, as in a requirement.
  name: /^([a-z\d](?:[\w.-]*[a-z\d])?)(?:\[[\w ,.-]*\])?(?:\s*[@=<>~!].*)?$/i,
});

/** PEP 503. */
export const normalised = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");
