import { htmlEscape } from "escape-goat";
import { render } from "react-email";
import type { PostContent, WaitingPost } from "@/lib/channels/content";
import { placeInHtml, type Marks } from "./fields";
import { Layout, MainButton, Unsubscribe, type Mail, type MailOptions } from "./layout";
import { markedBody } from "./post-body";
import { color, paragraph, postStyles, SANS, title } from "./theme";
import { paragraphs } from "./wording";

const isDocument = (html: string) => /<(html|body)[\s>]/i.test(html);

/** Puts the footer last in the body of HTML that is otherwise left as it is. */
function withFooter(html: string, reason: string, link: string) {
  const style = `margin:32px 0 16px;font:13px/1.5 ${SANS};color:${color.muted}`;
  const footer = htmlEscape`<p style="${style}">${reason} <a href="${link}" style="color:inherit">Unsubscribe</a></p>`;
  const end = [...html.matchAll(/<\/body\s*>/gi)].at(-1)?.index ?? html.length;
  return html.slice(0, end) + footer + html.slice(end);
}

/** A post, with marks where each recipient's fields go. */
export async function postMail(post: PostContent, options: MailOptions): Promise<Mail & { marks: Marks }> {
  const { marks, ...body } = markedBody(post, { styles: postStyles, asWritten: true });
  const reason = `You get this because you subscribed to ${post.topic.name}.`;
  const standsAlone = post.format === "verbatim" || (post.format === "html" && isDocument(post.content));
  const footer = <Unsubscribe reason={reason} href={options.link} />;
  const html = standsAlone
    ? withFooter(body.html, reason, options.link)
    : await render(
        <Layout
          subject={body.title}
          // Cut between words, since a mark is one.
          preheader={/^.{0,140}(?=\s|$)/s.exec(body.text.replace(/^## /gm, ""))?.[0] ?? ""}
          footer={footer}
          options={{ ...options, siteName: post.topic.name }}
        >
          <h1 style={{ ...title, marginBottom: 16 }}>{body.title}</h1>
          <div className="notes" dangerouslySetInnerHTML={{ __html: body.html }} />
        </Layout>,
      );
  return {
    marks,
    subject: post.test ? `[Test] ${body.title}` : body.title,
    html: placeInHtml(marks, html),
    text: paragraphs(body.text, `${reason}\nUnsubscribe: ${options.link}`),
  };
}

export async function waitingMail(post: WaitingPost, options: MailOptions): Promise<Mail> {
  const subject = `${post.overdue ? "Not sent" : "Waiting for approval"}: ${post.title}`;
  const body = post.overdue
    ? `This post for ${post.topicName} could not be sent until over a day after its time. It waits for you to send it, give it a new time or delete it.`
    : `A new issue for ${post.topicName} is ready. Nothing is sent until you approve it.`;
  const footer = "You get this because you look after this newsletter.";
  const html = await render(
    <Layout subject={subject} preheader={body} footer={footer} options={options}>
      <h1 style={title}>{post.title}</h1>
      <p style={paragraph}>{body}</p>
      <p style={{ margin: "24px 0" }}>
        <MainButton href={options.link}>Review the post</MainButton>
      </p>
    </Layout>,
  );
  return { subject, html, text: paragraphs(body, options.link, footer) };
}
