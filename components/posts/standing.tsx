import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { PostView } from "@/lib/newsletters/posts/view-posts";
import { stateOf } from "./words";

/** What the owner of a post that has not started should know about it. */
export function Standing({ post, postsPage }: { post: PostView; postsPage: string }) {
  const state = stateOf(post);
  if (state === "held") {
    return (
      <Notice tone="warning">
        This post was not sent, because its time is long past. Send it now, give it a new time or delete it.
      </Notice>
    );
  }
  if (state === "approval") {
    return (
      <Notice>
        This issue of{" "}
        <Link href={`${postsPage}/${post.seriesId}`} className="link">
          a series
        </Link>{" "}
        waits for your approval. A round-up in it keeps filling until it is sent.
      </Notice>
    );
  }
  if (!post.skippedAt) return null;
  return (
    <Notice>
      The last run, <RelativeTime time={post.skippedAt} />, made no issue: nothing had shipped, or the issue
      before was still waiting.
    </Notice>
  );
}
