import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../base/errors.js';
import { differences } from '../base/key-paths.js';
import type { Plan, RuleChange } from '../plan/plan.js';
import { stretchOf } from '../plan/shard.js';
import type { Batch } from '../results/columns.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { type Changes, changesOf } from './changes/changes.js';
import { PairedTotals, sameLabels, seatedAlike } from './changes/totals.js';
import { verdictOn } from './changes/wording.js';
import { caveatOf, listed, type Noun } from './format.js';
import { Tally } from './tally.js';
import { verdictOf, warningsOf } from './verdict.js';

type ComparedRun = { readonly run: string; readonly games: number; readonly noun: Noun; readonly verdict: string };

export interface RunComparison extends Changes {
  readonly before: ComparedRun;
  readonly after: ComparedRun;
  readonly noun: Noun;
  readonly caveat: string | null;
  readonly rules: readonly RuleChange[];
  /** What else differs, and other reasons not to put a change down to the rules. */
  readonly warnings: readonly string[];
  readonly verdict: string;
}

export function compareRuns(before: StoredRun, after: StoredRun): RunComparison {
  const [old, now] = [before.manifest.plan, after.manifest.plan];
  if (old.game !== now.game) {
    throw new InputError(`these runs are of different games: ${old.description.title} and ${now.description.title}`);
  }
  const tallies = [new Tally(old), new Tally(now)];
  const twins = new PairedTotals(old, now, arePaired(before, after));
  twins.addStored(tallied(before, tallies[0]), tallied(after, tallies[1]));
  const changes = changesOf(twins);
  const [first, second] = [before, after].map(({ id, games, manifest }, side) => {
    const { balance, seats } = verdictOf(tallies[side]);
    return { run: id, games, noun: manifest.plan.description.noun, verdict: (changes.alike && seats) || balance };
  });
  return {
    before: first,
    after: second,
    noun: now.description.noun,
    caveat: caveatOf(now.description),
    rules: differences(old.rules, now.rules),
    warnings: [
      ...setupWarnings(old, now),
      ...tallies.flatMap((tally, side) => warningsOf(tally).map((text) => `${side ? 'After' : 'Before'}: ${text}`)),
    ],
    verdict: verdictOn(changes, now.description.noun),
    ...changes,
  };
}

function arePaired(before: StoredRun, after: StoredRun): boolean {
  const [old, now] = [before.manifest.plan, after.manifest.plan];
  const [first, second] = [stretchOf(old), stretchOf(now)];
  const sameGames = before.complete && after.complete && first.from === second.from && first.to === second.to;
  return sameGames && seatedAlike(old, now) && sameLabels(old, now);
}

function* tallied(run: StoredRun, tally: Tally): Generator<Batch> {
  for (const batch of readBatches(run)) {
    tally.add(batch);
    yield batch;
  }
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
  const differs = (name: string): boolean => !isDeepStrictEqual(aspects[name](before), aspects[name](after));
  const differing = Object.keys(aspects).filter(differs);
  return differing.length === 0 ? [] : [`The runs differ in their ${listed(differing)}, which can move scores too.`];
}
