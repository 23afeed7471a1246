import { text } from "node:stream/consumers";
import { XMLParser } from "fast-xml-parser";
import type { Body } from "./registry";

const parser = new XMLParser({
  // Or version 1.10 would become the number 1.1.
  parseTagValue: false,
  removeNSPrefix: true,
  ignoreAttributes: (name) => name !== "url",
  attributeNamePrefix: "",
});

/** Elements by name, and of attributes only `url`. When `strict`, it throws for a document that is cut short. */
export const readXml = async (body: Body, { strict }: { strict: boolean }): Promise<unknown> =>
  parser.parse(await text(body), strict);
