import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../engine/errors.js';
import type { Plan, RuleChange } from '../plan/plan.js';
import { differences } from '../plan/trees.js';
import { type Difference, meanDifference, pairedScoreDifference, scoreDifference } from '../stats/difference.js';
import { holm } from '../stats/holm.js';
import type { Moments } from '../stats/intervals.js';
import type { StoredRun } from '../store/runs.js';
import { placesOf } from './figures.js';
import { placeOf } from './filter.js';
import { listed, percent } from './format.js';
import { arePaired, scoreChanges } from './paired-scores.js';
import { tallyRun } from './report.js';
import type { Tally } from './tally.js';
import { verdictOf, warningsOf } from './verdict.js';

/** One figure in two runs. The interval is its own; `significant` allows for all the figures tested beside it. */
export interface Change extends Difference {
  readonly label: string;
  readonly before: number;
  readonly after: number;
  readonly significant: boolean;
}

export interface RunComparison {
  readonly before: { readonly run: string; readonly games: number; readonly verdict: string };
  readonly after: RunComparison['before'];
  readonly noun: readonly [string, string];
  readonly caveat: string | null;
  readonly rules: readonly RuleChange[];
  /** What else differs, and other reasons not to put a change down to the rules. */
  readonly warnings: readonly string[];
  /** Whether scores were tested game by game, on the same dice. */
  readonly paired: boolean;
  readonly verdict: string;
  /** Scores, for the entrants that played in both. */
  readonly entrants: readonly Change[];
  /** Shares of games: draws, and each category of each measure. */
  readonly shares: readonly Change[];
  /** Means per game. */
  readonly measures: readonly Change[];
}

type Test = Omit<Change, 'significant'>;

export function compareRuns(before: StoredRun, after: StoredRun): RunComparison {
  const [old, now] = [before.manifest.plan, after.manifest.plan];
  if (old.game !== now.game) {
    throw new InputError(`these runs are of different games: ${old.description.title} and ${now.description.title}`);
  }
  const tallies = [tallyRun(before), tallyRun(after)];
  const paired = arePaired(before, after);
  const changes = paired ? scoreChanges(before, after) : undefined;
  const families = [
    testsOf(tallies, scoresOf, (a, b, label) =>
      changes ? pairedScoreDifference(changes[placeOf(old, label)]) : scoreDifference(a, b),
    ),
    testsOf(tallies, sharesOf, scoreDifference),
    testsOf(tallies, measuresOf, meanDifference),
  ];
  const tests = families.flat();
  const adjusted = holm(tests.map(({ p }) => p));
  const [entrants, shares, measures] = families.map((family) =>
    family.map((test) => ({ ...test, significant: adjusted[tests.indexOf(test)] < 0.05 })),
  );
  const [first, second] = [before, after].map(({ id, games }, side) => ({
    run: id,
    games,
    verdict: verdictOf(tallies[side]).balance,
  }));
  return {
    before: first,
    after: second,
    noun: now.description.noun,
    caveat: now.description.caveat ?? null,
    rules: differences(old.rules, now.rules),
    warnings: [
      ...setupWarnings(old, now),
      ...tallies.flatMap((tally, side) => warningsOf(tally).map((text) => `${side ? 'After' : 'Before'}: ${text}`)),
    ],
    paired,
    verdict: verdictOn(entrants),
    entrants,
    shares,
    measures,
  };
}

/** Tests each figure that both runs have at least two values of. */
function testsOf(
  tallies: readonly Tally[],
  figuresOf: (tally: Tally) => [label: string, values: Moments][],
  test: (before: Moments, after: Moments, label: string) => Difference,
): Test[] {
  const [old, now] = tallies.map((tally) => new Map(figuresOf(tally).filter(([, { count }]) => count > 1)));
  return [...old].flatMap(([label, a]) => {
    const b = now.get(label);
    return b === undefined ? [] : [{ label, before: a.sum / a.count, after: b.sum / b.count, ...test(a, b, label) }];
  });
}

function scoresOf(tally: Tally): [string, Moments][] {
  return placesOf(tally, false).map((place) => [tally.plan.entrants[place].label, tally.record([place])]);
}

function sharesOf(tally: Tally): [string, Moments][] {
  const share = (count: number): Moments => ({ count: tally.games, sum: count, squares: count });
  const categories = tally.plan.description.measures.flatMap(({ name, label, categories: all = [] }) =>
    all.map((each, code): [string, Moments] => [`${label}: ${each}`, share(tally.categoryCounts(name)[code])]),
  );
  return [['Draws', share(tally.drawn)], ...categories];
}

function measuresOf(tally: Tally): [string, Moments][] {
  const numbers = tally.plan.description.measures.filter(({ kind }) => kind === 'number');
  return numbers.map(({ name, label }) => [label, tally.gameMoments(name)]);
}

function setupWarnings(before: Plan, after: Plan): string[] {
  const aspects: Record<string, (plan: Plan) => unknown> = {
    mode: ({ mode }) => mode,
    'number of seats': ({ seats }) => seats,
    entrants: ({ entrants }) => new Set(entrants.map(({ label, build, against }) => `${label} ${build} ${against}`)),
    strategies: ({ entrants }) => new Set(entrants.map(({ strategy, against }) => `${strategy} ${against}`)),
    'step limit': ({ stepLimit }) => stepLimit,
    'version of the game': ({ versions }) => versions.game,
  };
  const differing = Object.keys(aspects).filter(
    (name) => !isDeepStrictEqual(aspects[name](before), aspects[name](after)),
  );
  return differing.length === 0 ? [] : [`The runs differ in their ${listed(differing)}, which can move scores too.`];
}

function verdictOn(entrants: readonly Change[]): string {
  if (entrants.length === 0) return 'No entrant played enough in both runs to be compared.';
  const moved = entrants.filter(({ significant }) => significant);
  if (moved.length === 0) return 'No score changed beyond noise.';
  const [{ label, before, after, change }] = moved.sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  const biggest = `${label} ${change > 0 ? 'rose' : 'fell'} from ${percent(before)} to ${percent(after)}`;
  if (entrants.length === 1) return `${biggest}, which is beyond noise.`;
  return `${moved.length} of ${entrants.length} scores changed beyond noise. The biggest change: ${biggest}.`;
}
