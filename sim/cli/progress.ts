import { counted } from '../analysis/format.js';

export interface Progress {
  update(done: number): void;
  stop(): void;
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar on stderr with the rate and the time left. It shows only on a terminal, and leaves nothing behind. */
export async function startProgress(total: number, noun: readonly [string, string]): Promise<Progress> {
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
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
  const started = performance.now();
  bar.start(total, 0, { status: 'starting' });
  return {
    update(done) {
      const rate = done / ((performance.now() - started) / 1000);
      const shown = counted(Number(rate.toPrecision(3)), noun);
      bar.update(done, { status: `${shown}/s, ${duration((total - done) / rate)} left` });
    },
    stop: () => bar.stop(),
  };
}
