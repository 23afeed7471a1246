import { Fragment } from "react";
import { render } from "react-email";
import { fitsGmail } from "./gmail";
import { Layout, Unsubscribe, type Mail, type MailOptions } from "./layout";
import { fitNews, type NewsContent } from "./news-content";
import { newsText } from "./news-text";
import { Release } from "./release";
import { color, inkLink, paragraph, ruled, title } from "./theme";
import type { News, NoticeWords } from "./wording";

/** The bytes for notes and the list of releases. A mail that comes out too heavy gets a third as many. */
const ROOM = 60_000;
const LEAST_ROOM = 3_000;

export async function newsMail(news: News, options: MailOptions, room = ROOM): Promise<Mail> {
  const content = fitNews(news, options, room);
  const html = await render(<NewsMail content={content} options={options} />);
  if (!fitsGmail(html) && room > LEAST_ROOM) return newsMail(news, options, room / 3);
  return { subject: content.subject, html, text: newsText(content) };
}

function NewsMail({ content, options }: { content: NewsContent; options: MailOptions }) {
  const { featured, notices } = content;
  const footer = <Unsubscribe reason={content.reason} href={content.unsubscribeUrl} />;
  return (
    <Layout subject={content.subject} preheader={preheader(content)} footer={footer} options={options}>
      {content.sampleLine && (
        <p className="wash" style={callout}>
          {content.sampleLine}
        </p>
      )}
      {notices.map((notice, index) => (
        <Notice key={index} notice={notice} lead={index === 0 && content.noticeLeads} />
      ))}
      {featured.length > 0 && (
        <p className="muted" style={{ margin: "0 0 4px" }}>
          <a href={content.projectUrl} style={{ color: color.muted, textDecoration: "none" }}>
            {content.name}
          </a>
        </p>
      )}
      {featured.map((release, index) => (
        <Release key={index} release={release} lead={index === 0 && !content.noticeLeads}>
          {index === 0 && content.runs && <Runs {...content.runs} />}
        </Release>
      ))}
      {(content.listed.length > 0 || content.overflowLine) && <FurtherReleases content={content} />}
    </Layout>
  );
}

function Runs({ line, briefUrl }: NonNullable<NewsContent["runs"]>) {
  return (
    <p className="wash" style={{ ...callout, margin: "16px 0 0" }}>
      {`${line} `}
      <a href={briefUrl} style={inkLink}>
        See what changes on the way
      </a>
    </p>
  );
}

function preheader({ featured: [lead], notices, noticeLeads, runs }: NewsContent): string {
  if (!lead || noticeLeads) return notices[0]?.detail ?? "";
  const firstLine = lead.notes.text.split("\n").find((line) => /^[^#>]/.test(line));
  const gist = firstLine?.replace(/^- |`| \(https?:\S*/g, "");
  const summary = [lead.badges.join(", "), runs?.line, lead.title ?? gist ?? lead.date]
    .filter(Boolean)
    .join(" · ");
  return [...summary].slice(0, 120).join("");
}

const callout = {
  margin: "0 0 24px",
  padding: "12px 16px",
  borderRadius: 8,
  background: color.wash,
  fontSize: 14,
};

function Notice({ notice: { headline, detail, links = [] }, lead }: { notice: NoticeWords; lead: boolean }) {
  const body = (
    <>
      {detail}
      {detail && links.length > 0 && <br />}
      {links.map(({ label, url }, index) => (
        <Fragment key={label}>
          {index > 0 && " · "}
          <a href={url} style={inkLink}>
            {label}
          </a>
        </Fragment>
      ))}
    </>
  );
  return lead ? (
    <>
      <h1 style={title}>{headline}</h1>
      <p style={paragraph}>{body}</p>
    </>
  ) : (
    <p className="wash" style={callout}>
      <strong>{headline}</strong>
      <br />
      {body}
    </p>
  );
}

function FurtherReleases({ content: { listed, overflowLine, projectUrl } }: { content: NewsContent }) {
  return (
    <div className="rule" style={ruled}>
      <h2 style={{ ...title, fontSize: 17 }}>Also released</h2>
      <ul style={{ margin: "0 0 12px", paddingLeft: 22, fontSize: 14, lineHeight: 1.9 }}>
        {listed.map(({ tag, url, badges }, index) => (
          <li key={index}>
            <a href={url} style={inkLink}>
              {tag}
            </a>
            {badges.length > 0 && ` · ${badges.join(", ")}`}
          </li>
        ))}
      </ul>
      {overflowLine && (
        <a href={projectUrl} style={inkLink}>
          {overflowLine}
        </a>
      )}
    </div>
  );
}
