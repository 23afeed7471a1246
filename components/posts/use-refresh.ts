import { useCallback } from "react";
import { useRefreshWhile } from "@/components/dashboard/use-refresh";
import type { PostSummary } from "@/lib/newsletters/posts/view-posts";

const isMoving = ({ status, scheduledAt }: PostSummary) =>
  status === "sending" || (status === "scheduled" && new Date(scheduledAt!) <= new Date());

/** Keeps the page current while one of these posts is due or being sent. */
export const useRefresh = (posts: PostSummary[]) =>
  useRefreshWhile(useCallback(() => posts.some(isMoving), [posts]));
