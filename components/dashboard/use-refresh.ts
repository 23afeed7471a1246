import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const EVERY = 1500;

/** Keeps the page current for as long as `isMoving` says that there is something to see. */
export function useRefreshWhile(isMoving: () => boolean) {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => {
      if (!document.hidden && isMoving()) startRefresh(() => router.refresh());
    }, EVERY);
    return () => clearInterval(timer);
  }, [isMoving, refreshing, router]);
}
