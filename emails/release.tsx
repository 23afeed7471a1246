import { Fragment, type PropsWithChildren } from "react";
import { MainButton } from "./layout";
import type { FeaturedRelease } from "./news-content";
import { color, inkLink, ruled, smallPrint, title } from "./theme";
import { WARM_BADGES } from "./wording";

const summaryBox = {
  margin: "0 0 20px",
  padding: "12px 16px 4px",
  borderRadius: 8,
  border: `1px solid ${color.line}`,
};

function Badge({ label }: { label: string }) {
  const warm = WARM_BADGES.includes(label);
  return (
    <span
      className={warm ? "warm" : "wash"}
      style={{
        marginRight: 4,
        padding: "3px 8px",
        borderRadius: 10,
        fontSize: 12,
        whiteSpace: "nowrap",
        ...(warm
          ? { background: color.warm, color: color.warmInk }
          : { background: color.wash, color: color.body }),
      }}
    >
      {label}
    </span>
  );
}

/** One release with its notes. The lead has the mail's heading and its button. */
export function Release({
  release,
  lead,
  children,
}: PropsWithChildren<{ release: FeaturedRelease; lead: boolean }>) {
  const { tag, url, action, notes, summary, notesUrl, compareUrl } = release;
  const links = [
    ["Read the full notes", (notes.truncated || notesUrl !== url) && notesUrl],
    ["Compare the code", compareUrl],
  ] as const;
  return (
    <div className="rule" style={lead ? undefined : ruled}>
      {lead ? (
        <h1 style={{ ...title, fontSize: 28 }}>{tag}</h1>
      ) : (
        <h2 style={{ ...title, fontSize: 21 }}>{tag}</h2>
      )}
      {release.title && <p style={{ margin: "0 0 10px", fontSize: 17, lineHeight: 1.4 }}>{release.title}</p>}
      <p className="muted" style={{ ...smallPrint, lineHeight: 2 }}>
        {release.badges.map((label) => (
          <Fragment key={label}>
            <Badge label={label} />{" "}
          </Fragment>
        ))}
        {release.date && <span style={{ whiteSpace: "nowrap" }}>{release.date}</span>}
      </p>
      {children}
      <p style={{ margin: lead ? "20px 0 28px" : "8px 0 16px" }}>
        {lead ? (
          <MainButton href={url}>{action}</MainButton>
        ) : (
          <a href={url} style={inkLink}>
            {action}
          </a>
        )}
      </p>
      {summary && (
        <div className="rule" style={summaryBox}>
          <p className="muted" style={smallPrint}>
            {summary.label}
          </p>
          <div className="notes" dangerouslySetInnerHTML={{ __html: summary.html }} />
        </div>
      )}
      {notes.html && <div className="notes" dangerouslySetInnerHTML={{ __html: notes.html }} />}
      {links.map(
        ([label, href]) =>
          href && (
            <p key={label} style={{ margin: "16px 0 0", fontWeight: 600 }}>
              <a href={href} style={inkLink}>
                {label}
              </a>
            </p>
          ),
      )}
    </div>
  );
}
