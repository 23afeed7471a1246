import { postMail, waitingMail } from "@/emails/post";
import type { PostContent, WaitingPost } from "../content";
import type { MailTemplate } from "./mail";

interface Setting {
  siteUrl: string;
  siteName: string;
  /** The recipient's link to unsubscribe. */
  link: string;
}

export const oneClick = (link: string) => ({
  "List-Unsubscribe": `<${link}>`,
  "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
});

/** What is particular to the mail of a post, and to the notice that one waits. */
export async function renderPost(
  content: PostContent | WaitingPost,
  setting: Setting,
): Promise<Pick<MailTemplate, "subject" | "html" | "text" | "headers" | "marks">> {
  const { siteUrl, link } = setting;
  if (content.kind === "postWaiting") {
    const mail = await waitingMail(content, { ...setting, link: siteUrl + content.path });
    return { ...mail, headers: { "Auto-Submitted": "auto-generated" } };
  }
  // A test is sent to no reader, so there is nobody for its link to unsubscribe.
  if (content.test)
    return { ...(await postMail(content, { ...setting, link: `${siteUrl}/dashboard` })), headers: {} };
  const list = `<topic${content.topic.id}.${new URL(siteUrl).hostname}>`;
  return {
    ...(await postMail(content, setting)),
    headers: { "List-Id": list, Precedence: "bulk", ...oneClick(link) },
  };
}
