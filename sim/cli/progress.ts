import { sayAtOnce } from '../base/stderr.js';
import { counted } from '../reports/format.js';

const RATE_MILLISECONDS = 3000;
/** Workers start hundreds of times slower than they go on, so an earlier forecast would only alarm. */
const WARMING_MILLISECONDS = 500;

export interface Progress {
  /** A total replaces the one before. */
  update(done: number, total?: number): void;
  /** For while `learned` is trained. */
  learning(share: number): void;
  /** For while matchups are solved. */
  solving(solved: number, total: number): void;
  stop(): void;
}

export const warnAtOnce = (warning: string): void => sayAtOnce(`warning: ${warning}`);

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Says once why the work is slow to start. */
export function learningNotice(): () => void {
  let said = false;
  return () => {
    if (!said) sayAtOnce('Training "learned" for these rules. It is kept, so the next time is quick.');
    said = true;
  };
}

const MATCHUPS = ['matchup', 'matchups'] as const;
const MANY_MATCHUPS = 100;

function solvingNotice(): Progress['solving'] {
  return (solved, total) => {
    if (solved === 1 && total > MANY_MATCHUPS)
      sayAtOnce(`Solving ${counted(total, MATCHUPS)}. Fewer entrants would be quicker.`);
  };
}

/** A bar on stderr with the rate and the time left. It shows only on a terminal, and leaves nothing behind. */
export async function startProgress(firstTotal: number, noun: readonly [string, string]): Promise<Progress> {
  const announce = learningNotice();
  if (!process.stderr.isTTY) return { update() {}, learning: announce, solving: solvingNotice(), stop() {} };
  const { SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {status}',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 24,
    clearOnComplete: true,
    gracefulExit: false,
    linewrap: true,
  });
  // The rate is that of the last few seconds, because workers take a moment to reach full speed.
  const recent: { time: number; done: number }[] = [];
  let total = firstTotal;
  let started: number | undefined;
  bar.start(total, 0, { status: 'starting' });
  return {
    update(done, newTotal = total) {
      const time = performance.now();
      total = newTotal;
      bar.setTotal(total);
      // Work that is resumed starts part-way, so the first count only starts the clock.
      started ??= time;
      if (recent.length === 0 || time - started < WARMING_MILLISECONDS) recent[0] = { time, done };
      if (done === recent[0].done) return bar.update(done);
      while (recent.length > 1 && time - recent[1].time > RATE_MILLISECONDS) recent.shift();
      const rate = (done - recent[0].done) / ((time - recent[0].time) / 1000);
      recent.push({ time, done });
      const shown = counted(Number(rate.toPrecision(3)), noun);
      bar.update(done, { status: `${shown}/s, ${duration((total - done) / rate)} left` });
    },
    learning(share) {
      announce();
      bar.update({ status: `learning, ${Math.round(100 * share)}% done` });
    },
    solving(solved, matchups) {
      bar.setTotal(matchups);
      bar.update(solved, { status: `${solved} of ${counted(matchups, MATCHUPS)} solved` });
    },
    stop: () => bar.stop(),
  };
}
