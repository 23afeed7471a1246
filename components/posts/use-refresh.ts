import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";
import type { PostSummary } from "@/lib/newsletters/posts/view-posts";

const EVERY = 1500;

const isMoving = ({ status, scheduledAt }: PostSummary) =>
  status === "sending" || (status === "scheduled" && new Date(scheduledAt!) <= new Date());

/** Keeps the page current while one of these posts is due or being sent. */
export function useRefresh(posts: PostSummary[]) {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => {
      if (!document.hidden && posts.some(isMoving)) startRefresh(() => router.refresh());
    }, EVERY);
    return () => clearInterval(timer);
  }, [posts, refreshing, router]);
}
