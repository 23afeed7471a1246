import type { CSSProperties } from "react";
import type { Styles } from "@/lib/markdown";

export const color = {
  ink: "#18181b",
  body: "#3f3f46",
  muted: "#71717a",
  line: "#e4e4e7",
  wash: "#f4f4f5",
  paper: "#fff",
  accent: "#d97706",
  warm: "#fef3c7",
  warmInk: "#92400e",
};

export const SANS = "-apple-system,BlinkMacSystemFont,Segoe UI,Roboto,Helvetica,Arial,sans-serif";
const MONO = "ui-monospace,Menlo,Consolas,monospace";

export const paragraph: CSSProperties = { margin: "0 0 16px" };
export const smallPrint: CSSProperties = { margin: 0, fontSize: 13, color: color.muted };
export const title: CSSProperties = {
  margin: "0 0 8px",
  fontSize: 24,
  fontWeight: 600,
  lineHeight: 1.25,
  color: color.ink,
};
export const ruled: CSSProperties = { marginTop: 28, paddingTop: 24, borderTop: `1px solid ${color.line}` };
export const inkLink: CSSProperties = { color: color.ink };

const heading = (size: number) => `margin:24px 0 8px;font-size:${size}px;color:${color.ink}`;
const list = "margin:8px 0;padding-left:22px";
const cell = `padding:6px 8px;border:1px solid ${color.line}`;

/** Kept short: each is repeated on every element of its kind, out of the room that the notes have. */
export const notesStyles: Styles = {
  h3: heading(17),
  h4: heading(15),
  h5: heading(14),
  h6: heading(13),
  p: "margin:12px 0",
  a: `color:${color.ink}`,
  ul: list,
  ol: list,
  code: `background:${color.wash}`,
  pre: `margin:12px 0;padding:12px;border-radius:6px;background:${color.wash};font:13px/1.5 ${MONO};white-space:pre-wrap`,
  blockquote: `margin:16px 0;padding:0 14px;border-left:3px solid ${color.line}`,
  // A wide table scrolls, since breaking its words makes it unreadable on a phone.
  table:
    "display:block;overflow-x:auto;word-break:normal;margin:12px 0;border-collapse:collapse;font-size:13px",
  th: `${cell};background:${color.wash}`,
  td: cell,
  hr: `margin:20px 0;border:0;border-top:1px solid ${color.line}`,
  summary: "margin:16px 0 8px;font-weight:600",
};

export const postStyles: Styles = {
  ...notesStyles,
  h2: heading(20),
  img: "max-width:100%;height:auto",
};

/** Refinements and dark mode, for the clients that read a style sheet. The mail stands without them. */
export const styleSheet = `
a{color:${color.ink};text-decoration-color:#a1a1aa;text-underline-offset:2px}
.notes li{margin:4px 0}
.notes [data-task]{list-style:none}
.notes code{padding:1px 4px;border-radius:4px;font:.87em ${MONO}}
.notes th:not([align]){text-align:left}
.notes [data-alert]{border-color:${color.accent}!important}
@media(prefers-color-scheme:dark){
body,.page{background:#09090b!important;color:#d4d4d8!important}
h1,h2,h3,h4,h5,h6,a,.ink{color:#fafafa!important}
.muted,.muted a{color:#a1a1aa!important}
.rule,.notes *{border-color:#3f3f46!important}
.wash,.notes code,.notes pre,.notes th{background:#27272a!important;color:#e4e4e7!important}
.warm{background:#451a03!important;color:#fcd34d!important}
.button{background:#fafafa!important;color:#18181b!important}
}`.replaceAll("\n", "");
