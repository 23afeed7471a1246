import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { useTopicPaths } from "@/components/topics/frame";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { PostView } from "@/lib/newsletters/posts/view-posts";

function consequence({ startedAt, repeats, seriesId }: PostView) {
  if (startedAt) return "Its figures go with it, and it leaves the archive.";
  if (repeats) return "No more issues are made, and one that is waiting goes too. Those that were sent stay.";
  return seriesId
    ? "Its series goes on. The next issue tells any releases that this one would have."
    : "It will not be sent.";
}

export function DeletePost({ topicId, post }: { topicId: number; post: PostView }) {
  const { api, base } = useTopicPaths(topicId);
  const { call } = useCall();
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  async function remove() {
    const done = await call("DELETE", `${api}/posts/${post.id}`, undefined, {
      success: "Deleted",
      refresh: false,
    });
    if (done) router.push(`${base}/posts`);
    return done;
  }
  return (
    <>
      <Button type="button" variant="secondary" onClick={() => setAsking(true)}>
        <Trash2 /> Delete
      </Button>
      {asking && (
        <ConfirmDialog
          title="Delete this post?"
          action="Delete"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          {consequence(post)}
        </ConfirmDialog>
      )}
    </>
  );
}
