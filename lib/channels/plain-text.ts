// For push notifications, which show text as it is.
import { alertOf, briefOf } from "./alert";
import type { Content, Site } from "./content";
import { fit, textOf, type Markup } from "./message";

const markup: Markup = {
  text: (plain) => plain,
  link: (label, url) => (label === url ? url : `${label} ${url}`),
  bold: (plain) => plain,
  code: (plain) => `\`${plain}\``,
};

/** A line opens with its project's name, whose address would stand between it and the version. */
export function plainAlert(content: Content, site: Site, limit: number) {
  const parts = alertOf(content, site).map((part) =>
    part.map((lines) => lines.map((line) => line.map((span, at) => (at === 0 ? textOf(span) : span)))),
  );
  return fit(parts, { markup, limit });
}

export const plainBrief = (content: Content, site: Site, limit: number) =>
  fit(briefOf(content, site), { markup, limit });
