import { z } from "zod";

/** Text that PostgreSQL can store, cut to a length. */
export const upstreamText = (maxLength: number) =>
  z.string().transform((text) => text.slice(0, maxLength).replaceAll("\0", "").toWellFormed());

export const tagName = z.string().min(1).max(255).pipe(upstreamText(255));

export const webUrl = z.url({ protocol: /^https?$/ }).pipe(upstreamText(2000));

export const upstreamTime = z.iso.datetime({ offset: true }).transform((time) => new Date(time));

/** A version as a registry lists it. */
export const listedVersion = z.object({
  tag: tagName,
  url: upstreamText(2000),
  publishedAt: z.date().nullish(),
  withdrawn: z.boolean().optional(),
  deprecated: upstreamText(500).optional(),
  distTags: z.array(upstreamText(255)).optional(),
  licence: z.string().optional(),
  installScript: z.boolean().optional(),
  provenance: z.boolean().optional(),
});

/** For a field that is whatever its publisher wrote: one that makes no sense counts as left out. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** A list in which one bad item does not cost the others. */
export const lenientList = <Item extends z.ZodType>(item: Item) =>
  z.array(z.unknown()).transform((items) => items.flatMap((value) => item.safeParse(value).data ?? []));
