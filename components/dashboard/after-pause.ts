/** For an effect to return: does the work after a pause, and drops or aborts it when the effect is cleaned up. */
export function afterPause(ms: number, work: (signal: AbortSignal) => Promise<unknown>) {
  const request = new AbortController();
  const timer = setTimeout(() => void work(request.signal), ms);
  return () => {
    clearTimeout(timer);
    request.abort();
  };
}
