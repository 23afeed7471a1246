// Runs a process's `Date` and timers faster than real time. Loaded with --import, it takes its pace from FAST_CLOCK.

/**
 * @param {number} from The real time at which the two clocks agree.
 * @param {number} speed
 * @returns What puts the real clock back.
 */
export function speedUp(from, speed) {
  const real = { Date, setTimeout, setInterval };
  const now = () => Math.floor(from + (performance.timeOrigin + performance.now() - from) * speed);
  /** @type {ProxyHandler<any>} */
  const sooner = {
    apply: (timer, self, [callback, ms = 0, ...rest]) => timer.call(self, callback, ms / speed, ...rest),
  };
  Object.assign(globalThis, {
    Date: new Proxy(Date, {
      construct: (target, given) => Reflect.construct(target, given.length ? given : [now()]),
      get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
    }),
    setTimeout: new Proxy(setTimeout, sooner),
    setInterval: new Proxy(setInterval, sooner),
  });
  return () => void Object.assign(globalThis, real);
}

if (process.env.FAST_CLOCK) {
  const { from, speed } = JSON.parse(process.env.FAST_CLOCK);
  speedUp(from, speed);
}
