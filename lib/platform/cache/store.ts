/** Holds only what can be worked out again, so a miss is never an error. */
export interface Cache {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, ttl: number): Promise<void>;
}

/** A cache on another machine, whose commands may fail or hang. */
export interface Store extends Cache {
  /** Ends its connections and the commands under way. The next command connects again. */
  disconnect(): void;
}
