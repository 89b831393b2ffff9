import { GAME, pulse } from '../sim/plan/plugins/pulse.js';

const TEN_YEARS = 10 * 365 * 24 * 3600 * 1000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Readies the thread of an `Audit`. Its clocks are off by another amount in every game, and what it prints is dropped. */
export function becomeAuditor(): void {
  const skew = (): number => Math.floor((((pulse[GAME] + 2) * GOLDEN_RATIO) % 1) * TEN_YEARS);
  const [RealDate, sinceStart] = [Date, performance.now.bind(performance)];
  const now = (): number => RealDate.now() + skew();
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, kind) => Reflect.construct(target, args.length === 0 ? [now()] : args, kind),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  });
  performance.now = () => sinceStart() + skew();
  process.stderr.write = () => true;
}
