import { withCommas } from '../sim/base/numbers.js';
import { table } from '../sim/reports/terminal.js';
import type { Sample, Scenario } from './scenario.js';

export type Samples = ReadonlyMap<Scenario, readonly Sample[]>;

export const MISSED = 'MISSED';

export function median(numbers: readonly (number | undefined)[]): number | undefined {
  const sorted = numbers.filter((each) => each !== undefined).sort((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const medianOf = (samples: Samples, scenario: Scenario, key: Exclude<keyof Sample, 'figures'>): number | undefined =>
  median((samples.get(scenario) ?? []).map((sample) => sample[key]));

function against(value: number | undefined, target: number | undefined, decimals: number): string {
  if (value === undefined) return '';
  return value.toFixed(decimals) + (target === undefined ? '' : ` of ${target}${value > target ? ` ${MISSED}` : ''}`);
}

/** Each scenario's medians against its targets. `c` is the seconds in 1 C. */
export function timesTable(samples: Samples, c: number): string {
  const rows = [...samples.keys()].map((scenario) => {
    const { name, games, targets } = scenario;
    const seconds = medianOf(samples, scenario, 'seconds') as number;
    return [
      name,
      seconds.toFixed(2),
      against(seconds / c, targets.c, 2),
      games === undefined ? '' : withCommas(Number((games / seconds).toPrecision(3))),
      against(medianOf(samples, scenario, 'megabytes'), targets.megabytes, 0),
      against(medianOf(samples, scenario, 'bytesPerGame'), targets.bytesPerGame, 1),
    ];
  });
  return table('lrrrrr', ['Work', 'Seconds', 'C', 'Games a second', 'Peak MB', 'Bytes a game'], rows);
}

export function ratioLines(samples: Samples): string[] {
  return [...samples.keys()].flatMap((scenario) =>
    (scenario.ratios ?? []).map(({ of, to, most = Infinity, least = 0 }) => {
      const ratio = Number(medianOf(samples, scenario, of)) / Number(medianOf(samples, to, of));
      const target = most === Infinity ? `at least ${least}` : `at most ${most}`;
      const verdict = ratio >= least && ratio <= most ? '' : ` ${MISSED}`;
      return `${scenario.name}: ${ratio.toFixed(2)} times the ${of} of ${to.name} (${target})${verdict}`;
    }),
  );
}

export function figureLines(samples: Samples): string[] {
  return [...samples].flatMap(([scenario, taken]) =>
    (taken[0].figures ?? []).map(({ name, least = -Infinity, most = Infinity }, place) => {
      const values = taken.map(({ figures = [] }) => figures[place].value);
      const target = most === Infinity ? `at least ${least}` : `at most ${most}`;
      const verdict = values.every((value) => value >= least && value <= most) ? '' : ` ${MISSED}`;
      return `${scenario.name}: ${values.map((value) => value.toPrecision(4)).join(', ')} ${name} (${target})${verdict}`;
    }),
  );
}
