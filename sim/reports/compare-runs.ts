import { ruleDifferences } from '../base/card-lists.js';
import { InputError } from '../base/errors.js';
import type { RuleChange } from '../plan/plan.js';
import { stretchOf } from '../plan/shard.js';
import type { Batch } from '../results/columns.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { type Changes, changesOf } from './changes/changes.js';
import { type Gap, gapsOf } from './changes/gaps.js';
import { editedFiles, type Rebuilt, rebuiltEntrants, rebuiltWarnings, setupWarnings } from './changes/setup.js';
import { PairedTotals, sameLabels, seatedAlike } from './changes/totals.js';
import { verdictOn } from './changes/wording.js';
import { caveatOf, type Noun } from './format.js';
import { Tally } from './tally.js';
import { verdictOf, warningsOf } from './verdict.js';

interface ComparedRun {
  readonly run: string;
  readonly name: string | null;
  readonly games: number;
  readonly noun: Noun;
  readonly verdict: string;
}

export interface RunComparison extends Changes {
  readonly before: ComparedRun;
  readonly after: ComparedRun;
  readonly noun: Noun;
  readonly caveat: string | null;
  readonly rules: readonly RuleChange[];
  readonly rebuilt: readonly Rebuilt[];
  /** A sentence for each of the designer's files that changed between the runs. */
  readonly edited: readonly string[];
  /** The answer to "did it help?". None where there is only one score, or the seats differ. */
  readonly gaps: readonly Gap[];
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
    return {
      run: id,
      name: manifest.name ?? null,
      games,
      noun: manifest.plan.description.noun,
      verdict: (changes.alike && seats) || balance,
    };
  });
  const [rules, rebuilt] = [ruleDifferences(old.rules, now), rebuiltEntrants(old, now)];
  return {
    before: first,
    after: second,
    noun: now.description.noun,
    caveat: caveatOf(now.description),
    rules,
    rebuilt,
    edited: editedFiles(old, now, rules),
    // With more seats every score is smaller, and so is every gap.
    gaps: old.seats === now.seats ? gapsOf(twins, changes) : [],
    warnings: [
      ...setupWarnings(old, now),
      ...rebuiltWarnings(rebuilt),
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
