import { counted, listed, percentWithRange } from '../../reports/format.js';
import type { ClaimStatus } from './claims.js';
import type { RobustFinding } from './findings.js';
import type { Robustness } from './robust.js';

export const SIGNS: Readonly<Record<ClaimStatus, string>> = { holds: '●', open: '○', fails: '✕' };

/** The parts that this mode seems never to read. A top-level key stands for all below it, if none of them counted. */
function idleParts({ idle, readings }: Robustness): string[] {
  const rootOf = (key: string): string => key.split('.')[0];
  const usedRoots = new Set(readings.flatMap(({ changes }) => changes.map(({ key }) => rootOf(key))));
  const unused = idle.filter(({ part }) => part !== null && !readings.some((reading) => reading.part === part));
  const names = unused.map(({ part, changes: [{ key }] }) => (usedRoots.has(rootOf(key)) ? String(part) : rootOf(key)));
  return [...new Set(names)];
}

/** What a finding rests on, and what overturns it. */
export function detailOf({ figures, decidedBy }: RobustFinding): string {
  const given = listed(figures.map((each) => `${each.label} ${percentWithRange(each.value, each)}`));
  const overturning = decidedBy.flatMap(({ readings }) => readings);
  return `As given: ${given}.${overturning.length === 0 ? '' : ` Overturned by ${listed(overturning)}.`}`;
}

/** The readings that do not count, a line each, but one line for all that changed nothing. */
export function notCounted(study: Robustness, noun: readonly [string, string]): string[] {
  const { idle, skipped, probeGames } = study;
  const unused = idleParts(study);
  const none = `${counted(idle.length, ['reading', 'readings'])} changed none of ${counted(probeGames, noun)}`;
  return [
    ...(idle.length === 0
      ? []
      : [`${none}${unused.length === 0 ? '' : `, including all that were played for ${listed(unused)}`}.`]),
    ...skipped.map(({ name, reason }) => `${name} is left out: ${reason}.`),
  ];
}

/** How many readings move several parts at once. It stands alone so that `--help` loads no more. */
export const MIXES = { usual: 10, most: 1000 } as const;
