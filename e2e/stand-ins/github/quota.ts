const HOUR = 3_600_000;

/** One hourly allowance. Its hour starts when it is first touched; every field may be assigned. */
class Budget {
  limit: number;
  #resource: string;
  #window = { used: 0, resetAt: 0 };

  constructor(resource: string, limit: number) {
    this.#resource = resource;
    this.limit = limit;
  }

  get #current() {
    const now = Date.now();
    if (now >= this.#window.resetAt) this.#window = { used: 0, resetAt: now - (now % 1000) + HOUR };
    return this.#window;
  }

  get used() {
    return this.#current.used;
  }
  set used(used) {
    this.#current.used = used;
  }

  get remaining() {
    return Math.max(0, this.limit - this.used);
  }
  set remaining(remaining) {
    this.used = this.limit - remaining;
  }

  /** In milliseconds, like `Date.now()`. */
  get resetAt() {
    return this.#current.resetAt;
  }
  set resetAt(resetAt) {
    this.#current.resetAt = resetAt;
  }

  /** As `/rate_limit` gives it. */
  summary() {
    const { limit, used, remaining, resetAt } = this;
    return { limit, used, remaining, reset: Math.ceil(resetAt / 1000), resource: this.#resource };
  }

  headers() {
    return Object.fromEntries(
      Object.entries(this.summary()).map(([name, value]) => [`x-ratelimit-${name}`, value]),
    );
  }
}

/** All tokens draw on one budget, as those of one user do. */
export const createQuota = () => ({
  anonymous: new Budget("core", 60),
  token: new Budget("core", 5000),
  graphql: new Budget("graphql", 5000),
});

export type Quota = ReturnType<typeof createQuota>;
