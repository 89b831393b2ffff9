// What `sim robust` finds, and its sentences.
import { counted, listed, listedUpTo, type Noun, percentWithRange } from '../../reports/format.js';
import type { Interval } from '../../stats/intervals.js';
import type { StudyResult } from '../study.js';
import type { Claim, ClaimStatus } from './claims.js';
import type { Reading, SkippedReading } from './readings.js';

const MOST_PARTS_NAMED = 3;

export interface ReadingScore extends Interval {
  readonly label: string;
  readonly score: number | null;
}

/** A reading that changed some games. */
export interface TriedReading extends Reading {
  readonly games: number;
  /** One for each of the study's `findings`. */
  readonly outcomes: readonly ClaimStatus[];
  readonly entrants: readonly ReadingScore[];
}

export interface RobustFinding {
  readonly kind: Claim['kind'];
  readonly claim: string;
  /** Under the rules as given, on games that had no part in the choice of the claim. */
  readonly given: ClaimStatus;
  /** The score or share of each that it is about, in those games. */
  readonly figures: readonly (Interval & { readonly label: string; readonly value: number | null })[];
  /** How many readings gave each outcome. */
  readonly holds: number;
  readonly open: number;
  readonly fails: number;
  /** The parts that overturn it alone, with the readings that do. Those with the most come first. */
  readonly decidedBy: readonly { readonly part: string; readonly readings: readonly string[] }[];
  readonly sentence: string;
}

export interface Robustness extends StudyResult {
  readonly findings: readonly RobustFinding[];
  /** The field under the rules as given. */
  readonly entrants: readonly ReadingScore[];
  /** Those that count. */
  readonly readings: readonly TriedReading[];
  /** Those that changed none of the first `probeGames`, and so are no evidence. */
  readonly idle: readonly Reading[];
  readonly probeGames: number;
  readonly skipped: readonly SkippedReading[];
}

export function findingsOf(
  claims: readonly Claim[],
  asGiven: readonly Pick<RobustFinding, 'given' | 'figures'>[],
  readings: readonly TriedReading[],
): RobustFinding[] {
  return claims.map(({ kind, text }, place) => {
    const having = (outcome: ClaimStatus): TriedReading[] =>
      readings.filter(({ outcomes }) => outcomes[place] === outcome);
    const failed = having('fails');
    const decidedBy = [...new Set(failed.flatMap(({ part }) => part ?? []))]
      .map((part) => ({ part, readings: failed.filter((each) => each.part === part).map(({ name }) => name) }))
      .sort((a, b) => b.readings.length - a.readings.length);
    const counts = { holds: having('holds').length, open: having('open').length, fails: failed.length };
    const finding = { kind, claim: text, ...asGiven[place], ...counts, decidedBy };
    return { ...finding, sentence: sentenceOf(finding) };
  });
}

function sentenceOf({ claim, given, holds, open, fails, decidedBy }: Omit<RobustFinding, 'sentence'>): string {
  const total = holds + open + fails;
  const readings = counted(total, ['reading', 'readings']);
  const doubt = {
    holds: '',
    open: ' It is within noise under the rules as given.',
    fails: ' It failed on fresh games under the rules as given.',
  }[given];
  if (total === 0) return `${claim}, but no reading changed any game.${doubt}`;
  if (holds === total) return `${claim} in ${total === 1 ? 'the' : 'all'} ${readings}.${doubt}`;
  const rest = [open > 0 && `within noise in ${open}`, fails > 0 && `overturned in ${fails}`].filter(
    (text) => text !== false,
  );
  return `${listed([`${claim} in ${holds} of ${readings}`, ...rest])}; ${causeOf(decidedBy, fails)}.${doubt}`;
}

function causeOf(decidedBy: RobustFinding['decidedBy'], fails: number): string {
  if (fails === 0) return 'none overturns it';
  if (decidedBy.length === 0) return 'only several changes together overturn it';
  const parts = decidedBy.map(({ part }) => part);
  return `${listedUpTo(MOST_PARTS_NAMED, parts)} ${parts.length === 1 ? 'decides' : 'each decide'} it`;
}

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
export function notCounted(study: Robustness, noun: Noun): string[] {
  const { idle, skipped, probeGames } = study;
  const unused = idleParts(study);
  const none = `${counted(idle.length, ['reading', 'readings'])} changed none of ${counted(probeGames, noun)}`;
  const including = unused.length === 0 ? '' : `, including all that were played for ${listed(unused)}`;
  const leftOut = skipped.map(({ name, reason }) => `${name} is left out: ${reason}.`);
  return idle.length === 0 ? leftOut : [`${none}${including}.`, ...leftOut];
}
