let offset = 0;

// Time keeps flowing, as leases and rate slots need it to, but from a point that tests choose.
const RealDate = Date;
const now = () => RealDate.now() + offset;
globalThis.Date = new Proxy(RealDate, {
  construct: (target, given) => Reflect.construct(target, given.length ? given : [now()]),
  get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
});

export function advance(ms: number) {
  offset += ms;
}
