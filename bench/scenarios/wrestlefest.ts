import { command, timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

export const tenMillion = command('run --games 1e7 --strategy steady', { c: 15, megabytes: 400, bytesPerGame: 32 });

const oneWorker: Scenario = {
  ...command('run --games 1e7 --strategy steady --workers 1', {}),
  ratios: [{ of: 'seconds', to: tenMillion, least: 1.8 }],
};

/** The time of both commands, and the higher of their peaks. */
function runAndReport(games: string): Scenario {
  return {
    name: `sim run --games ${games} --strategy steady, then sim report`,
    games: Number(games),
    targets: {},
    measure(folder) {
      const run = timeSim(['run', '--games', games, '--strategy', 'steady'], folder);
      const report = timeSim(['report'], folder);
      return { seconds: run.seconds + report.seconds, megabytes: Math.max(run.megabytes ?? 0, report.megabytes ?? 0) };
    },
  };
}

const reported = runAndReport('1e7');
const tenTimesAsLong: Scenario = {
  ...runAndReport('1e8'),
  ratios: [
    { of: 'seconds', to: reported, most: 11 },
    { of: 'megabytes', to: reported, most: 1.25 },
  ],
};

export default [
  command('--help', { c: 0.3 }),
  command('run --games 1e6', { c: 3, megabytes: 400, bytesPerGame: 32 }),
  tenMillion,
  oneWorker,
  reported,
  tenTimesAsLong,
];
