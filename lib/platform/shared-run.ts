import { now } from "./clock";
import { finishBeforeShutdown, isStopping } from "./shutdown";
import { singleton } from "./singleton";

export interface Run {
  hasTime(): boolean;
  deadline: Date;
  /** Set by each caller that joins. The work clears it just before it looks for what is due. */
  asked: { again: boolean };
}

/**
 * Runs `work` once at a time in this process, however many ask for it. A caller that finds it under way
 * joins it, and it runs again if it had already looked. Resolves to what those runs returned.
 */
export async function shareRun<T>(name: string, deadline: Date, work: (run: Run) => Promise<T>) {
  const state = singleton(`run:${name}`, (): { again: boolean; running?: Promise<T> } => ({ again: false }));
  const hasTime = () => now() < deadline && !isStopping();

  async function run() {
    state.again = false;
    try {
      return await work({ hasTime, deadline, asked: state });
    } finally {
      // Cut short, so a caller with more time carries on.
      if (!hasTime()) state.again = true;
    }
  }

  const results: T[] = [];
  state.again = true;
  // The first run may have looked before this caller came; the second cannot have.
  while (hasTime() && (state.again || (state.running && results.length < 2))) {
    state.running ??= finishBeforeShutdown(run()).finally(() => (state.running = undefined));
    results.push(await state.running);
  }
  return results;
}
