// A digest is assembled from its projects' sections and a frame, each of which is rendered once for many digests.
import { randomUUID } from "node:crypto";
import { htmlEscape } from "escape-goat";
import { LRUCache } from "lru-cache";
import { render } from "react-email";
import type { Content, DigestHeading, ProjectNews } from "@/lib/channels/content";
import { renderSection } from "./digest-section";
import { countOf, digestLine, digestSubject, digestTitle } from "./digest-words";
import { MAX_BYTES } from "./gmail";
import { Layout, manageUrl, Unsubscribe, type Mail, type MailOptions } from "./layout";
import { showName } from "./one-line";
import { findingsUrlOf } from "./stack-words";
import { color, smallPrint, title } from "./theme";
import { paragraphs, reasonOf } from "./wording";

/** What the frame leaves for the sections. */
const ROOM = MAX_BYTES - 7_000;
/** Nobody reads more than this many in full. */
const MAX_IN_FULL = 30;

/** As many projects as fit get a line. What room is left shows the first ones in full. */
export function layOut(sections: ProjectNews[]) {
  let [room, named, inFull] = [ROOM, 0, 0];
  for (const section of sections) {
    const { bytes } = renderSection(section).line;
    if (bytes > room) break;
    [room, named] = [room - bytes, named + 1];
  }
  for (const section of sections.slice(0, Math.min(named, MAX_IN_FULL))) {
    const { full, line } = renderSection(section);
    if (full.bytes - line.bytes > room) break;
    [room, inFull] = [room - full.bytes + line.bytes, inFull + 1];
  }
  return { named, inFull };
}

type Slot = "subject" | "title" | "line" | "body" | "link" | "reason" | "leave";

/** The frame's HTML in pieces, of which every second one names a Slot. */
async function renderFrame(site: MailOptions) {
  const mark = randomUUID();
  const slot = (name: Slot) => `${mark}${name}${mark}`;
  const footer = <Unsubscribe reason={slot("reason")} href={slot("link")} label={slot("leave")} />;
  const html = await render(
    <Layout subject={slot("subject")} preheader={slot("line")} footer={footer} options={site}>
      <h1 style={title}>{slot("title")}</h1>
      <p className="muted" style={smallPrint}>
        {slot("line")}
      </p>
      <div>{slot("body")}</div>
    </Layout>,
  );
  return html.split(mark);
}

const frames = new LRUCache<string, Promise<string[]>, MailOptions>({
  max: 4,
  memoMethod: (_key, _stale, { context }) => renderFrame(context),
});

/** Where the rest is. The inbox has releases, but no findings. */
function onwardLink(
  { kind }: DigestHeading,
  sections: ProjectNews[],
  rest: ProjectNews[],
  options: MailOptions,
) {
  if (rest.length === 0)
    return kind === "summary" ? { label: "Review them all", url: findingsUrlOf(sections)! } : null;
  const findings = findingsUrlOf(rest);
  const label = `And ${countOf(rest, "more")}, in your ${findings ? "findings" : "inbox"} on ${options.siteName}`;
  return { label, url: findings ?? manageUrl(options) };
}

export async function digestMail(
  { heading = { kind: "burst" }, sections, ofOneStack }: Extract<Content, { kind: "digest" }>,
  options: MailOptions,
): Promise<Mail> {
  const { named, inFull } = layOut(sections);
  const full = sections.slice(0, inFull).map((section) => renderSection(section).full);
  const lines = sections.slice(inFull, named).map((section) => renderSection(section).line);
  const onward = onwardLink(heading, sections, sections.slice(named), options);
  const subject = digestSubject(heading, sections);
  const name = digestTitle(heading, sections);
  const line = digestLine(heading, sections);
  const [what, leave] = ofOneStack
    ? [`follow the stack ${showName(sections[0]!.stack ?? "")}`, "Unsubscribe"]
    : ["follow these projects", "Unsubscribe from one or all"];
  const reason = reasonOf(what, options.siteName);

  const slots: Record<Slot, string> = {
    subject: htmlEscape(subject),
    title: htmlEscape(name),
    reason: htmlEscape(reason),
    leave,
    line: htmlEscape(line),
    link: htmlEscape(options.link),
    body: [
      ...full.map(({ html }) => html),
      lines.length > 0 &&
        `<ul class="rule" style="margin:20px 0 12px;padding:16px 0 0 22px;border-top:1px solid ${color.line};font-size:14px;line-height:1.9">${lines.map(({ html }) => html).join("")}</ul>`,
      onward &&
        htmlEscape`<p style="margin:20px 0 0"><a href="${onward.url}" style="color:${color.ink}">${onward.label}</a></p>`,
    ]
      .filter(Boolean)
      .join(""),
  };
  const frame = await frames.memo(`${options.siteUrl} ${options.siteName}`, { context: options });
  return {
    subject,
    html: frame.map((piece, index) => (index % 2 ? slots[piece as Slot] : piece)).join(""),
    text: paragraphs(
      `${name}\n${line}`,
      ...full.map(({ text }) => text),
      lines.map(({ text }) => text).join("\n"),
      onward && `${onward.label}: ${onward.url}`,
      `${reason}\n${leave}: ${options.link}`,
    ),
  };
}
