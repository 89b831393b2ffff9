import { withCommas } from '../base/numbers.js';
import { counted } from '../reports/format.js';
import { duration } from './progress.js';

/** Work that should end sooner goes unannounced. It is well under a minute, as an early guess may be out by half. */
const SECONDS_WORTH_SAYING = 30;
/** Workers start far slower than they go on, so the rate is taken between these times, from the first games. */
const [WARM_SECONDS, SURE_SECONDS] = [1.5, 4];
/** How far past its last forecast the work must be heading, for another. */
const OVERRUN = 1.5;

/**
 * Gives a function to call with a study's progress and the seconds since it began. It says how long a long study will
 * take, as soon as the rate is known, and again if that turns out to be far too short.
 */
export function forecaster(say: (forecast: string) => void): (done: number, total: number, seconds: number) => void {
  let began: number | undefined;
  let warm = { done: 0, seconds: 0 };
  let longest = SECONDS_WORTH_SAYING;
  return (done, total, seconds) => {
    if (done === 0) return;
    began ??= seconds;
    if (seconds - began < WARM_SECONDS) warm = { done, seconds };
    if (seconds - began < SURE_SECONDS || done === warm.done || done === total) return;
    const rate = (done - warm.done) / (seconds - warm.seconds);
    const left = (total - done) / rate;
    if (seconds + left <= longest) return;
    longest = Math.max(OVERRUN * (seconds + left), seconds + left + SECONDS_WORTH_SAYING);
    const [games, each] = [total - done, rate].map((count) => Number(count.toPrecision(2)));
    const basis = `${counted(games, ['game', 'games'])} to play, at ${withCommas(each)} a second`;
    say(`This study has about ${duration(left)} to go, unless it settles sooner: ${basis}. Ctrl-C stops it.`);
  };
}
