import { isDeepStrictEqual } from 'node:util';
import {
  type Difference,
  holm,
  meanDifference,
  pairedMeanDifference,
  pairedScoreDifference,
  scoreDifference,
} from '../../stats/differences.js';
import { allAlike } from '../findings/choices.js';
import { type ShownNames, shownNamesOf } from '../shown-names.js';
import { SCORE, type Series } from './series.js';
import type { PairedTotals, SeriesTotals } from './totals.js';

/** One figure under two plans. The interval and `p` are its own; `significant` allows for those tested beside it. */
export interface Change extends Difference {
  readonly label: string;
  readonly before: number;
  readonly after: number;
  readonly significant: boolean;
}

export interface NamedChange extends Change {
  readonly name: string;
}

interface EntrantChange extends Change {
  /** That it played before. */
  readonly games: number;
  /** Per side. */
  readonly measures: readonly NamedChange[];
}

/** Every figure that both plans have at least two values of. */
export interface Changes {
  /** Whether figures were tested game by game, on the same dice. */
  readonly paired: boolean;
  /** Whether the players are all alike on both sides. Their rows are then only noise, and never `significant`. */
  readonly alike: boolean;
  /** How many games there were a side, if every one had the same result on both. */
  readonly untouched: number | null;
  readonly shownNames: ShownNames;
  /** The field's scores, in the order given. */
  readonly entrants: readonly EntrantChange[];
  /** The score of whoever sat in each seat. */
  readonly seats: readonly NamedChange[];
  /** Shares of games: draws, unfinished ones, and each category of each measure. */
  readonly shares: readonly NamedChange[];
  /** Means per game, then per side of the field. */
  readonly measures: readonly NamedChange[];
  /** For each flag, the score of a side of the field when it was true. A stored study may lack this and the next. */
  readonly scoresWhen?: readonly NamedChange[];
  /** Of the options that were asked about. */
  readonly worths?: readonly NamedChange[];
}

type Test = Omit<NamedChange, 'significant'>;
/** An entrant's place before and after. */
type Places = readonly [number, number];

export const playersAlike = (totals: SeriesTotals): boolean =>
  allAlike(totals.plan, (place) => totals.moments(SCORE, place));

/** Paired entrants are matched by place, and others by label. */
export function matchedPlaces({ before, after, differences }: PairedTotals): Places[] {
  const labels = after.field.map((place) => after.plan.entrants[place].label);
  const twinOf = (place: number): number => (differences ? place : labels.indexOf(before.plan.entrants[place].label));
  return before.field.map((place): Places => [place, twinOf(place)]).filter(([, twin]) => twin >= 0);
}

/** Holm's correction runs over the scores and the figures of the whole game, and apart over each other kind. */
export function changesOf(twins: PairedTotals): Changes {
  const { before, after } = twins;
  const shared = before.series.filter(({ name }) => after.series.some((other) => other.name === name));
  const [score, ...sideMeasures] = shared.filter(({ perEntrant }) => perEntrant);
  const same = isDeepStrictEqual(before.plan, after.plan);
  const testsOf = (all: readonly Series[], places?: Places): Test[] =>
    all.flatMap((series) => testOf(twins, series, same, places) ?? []);

  const entrants = matchedPlaces(twins).flatMap((places) =>
    testsOf([score], places).map((test) => ({ place: places[0], test, measures: testsOf(sideMeasures, places) })),
  );
  const [seats, shares, measures, scoresWhen, worths] = ['score', 'share', 'mean', 'when', 'worth'].map((wanted) =>
    testsOf(shared.filter(({ kind, perEntrant }) => !perEntrant && kind === wanted)),
  );
  const alike = seats.length > 0 && playersAlike(before) && playersAlike(after);
  const tested = alike ? [] : entrants;
  const judge = judgeOver([...tested.map(({ test }) => test), ...seats, ...shares, ...measures]);
  const judgeMeasure = judgeOver(tested.flatMap((entrant) => entrant.measures));
  return {
    paired: twins.differences !== undefined,
    alike,
    untouched: isUntouched(twins) ? before.games : null,
    shownNames: shownNamesOf(before.plan),
    entrants: entrants.map(({ place, test, measures: own }) => {
      const { name: _name, ...change } = judge(test);
      const { count } = before.moments(SCORE, place);
      return { ...change, label: before.plan.entrants[place].label, games: count, measures: own.map(judgeMeasure) };
    }),
    seats: seats.map(judge),
    shares: shares.map(judge),
    measures: measures.map(judge),
    scoresWhen: scoresWhen.map(judgeOver(scoresWhen)),
    worths: worths.map(judgeOver(worths)),
  };
}

function isUntouched({ before, differences }: PairedTotals): boolean {
  if (differences === undefined || before.games === 0) return false;
  return differences.series.every(({ name, perEntrant }) =>
    (perEntrant ? before.field : [undefined]).every((place) => differences.moments(name, place).squares === 0),
  );
}

function judgeOver(family: readonly Test[]): (test: Test) => NamedChange {
  const adjusted = holm(family.map(({ p }) => p));
  const real = new Set(family.filter((_, place) => adjusted[place] < 0.05));
  return (test) => ({ ...test, significant: real.has(test) });
}

function testOf(twins: PairedTotals, { name, label, kind }: Series, same: boolean, places?: Places): Test | undefined {
  const [old, now] = [twins.before.moments(name, places?.[0]), twins.after.moments(name, places?.[1])];
  if (!(old.count >= 2 && now.count >= 2)) return undefined;
  // Where the games that have a value are not the same ones, there are no pairs.
  const isPaired = twins.before.isComplete(name, places?.[0]) && twins.after.isComplete(name, places?.[1]);
  const changes = isPaired ? twins.differences?.moments(name, places?.[0]) : undefined;
  // A score's interval allows for changes too rare to have been seen, but one plan cannot differ from itself.
  const paired = kind === 'mean' || same ? pairedMeanDifference : pairedScoreDifference;
  const difference = changes
    ? paired(changes)
    : (kind === 'mean' || kind === 'worth' ? meanDifference : scoreDifference)(old, now);
  return { name, label, before: old.sum / old.count, after: now.sum / now.count, ...difference };
}
