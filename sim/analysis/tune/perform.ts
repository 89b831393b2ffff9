import { withOrigins } from '../../plan/origins.js';
import type { Plan } from '../../plan/plan.js';
import { systemCause } from '../../plan/system-errors.js';
import { worstOf } from '../check/result.js';
import { onFreshSeed } from '../studies/edited.js';
import type { Session } from '../studies/session.js';
import { comesNearer, confirm } from './confirm.js';
import { type Destination, overlayHeader, writeOverlay } from './overlay-file.js';
import type { Change, TuneResult } from './result.js';
import { gamesToSearch, searchRules } from './search.js';
import type { Point, Space } from './space.js';
import { Trials } from './trials.js';
import { verdictOf, warningsOf } from './wording.js';
import type { Workshop } from './workshop.js';

export interface TuneJob {
  readonly workshop: Workshop;
  /** The words after `sim`. */
  readonly command: readonly string[];
  /** The most games for the search, those in a first trial, and those in a usual run. */
  readonly budget: number;
  readonly firstGames: number;
  readonly usualGames: number;
  readonly out: Destination | undefined;
}

const OUTCOMES = { pass: 'met', inconclusive: 'unconfirmed', fail: 'missed' } as const;

/** Searches, confirms on a fresh seed, and writes the overlay if the targets are met. */
export async function performTune(session: Session, job: TuneJob): Promise<TuneResult> {
  const { workshop, budget, usualGames } = job;
  const { space, refusals } = workshop;
  session.expect(budget);
  const trials = new Trials((stints) => workshop.play(session, stints), job.firstGames, budget);
  const { trial, cutShort, exhaustive } = await searchRules(space, trials);

  const [given, tuned] = [await workshop.setUp(space.home), await workshop.setUp(trial.point)];
  const changes = changesAt(space, trial.point, given.plan);
  const freshSeed = onFreshSeed(given.plan).seed;
  // Enough for figures worth showing, though fewer might settle the targets.
  const fewest = Math.min(budget, Math.max(trials.gamesAt(trial.level), usualGames / 5));
  const after = await confirm(session, tuned, freshSeed, [fewest, budget]);
  const enough = Math.min(after.games, usualGames);
  const before = changes.length === 0 ? after : await confirm(session, given, freshSeed, [enough, enough]);

  const outcome = OUTCOMES[worstOf(after.findings.map(({ verdict }) => verdict))];
  const better =
    changes.length > 0 && (outcome === 'met' || (await comesNearer(session, [given, tuned], freshSeed, enough)));
  const { tried, spent: games } = trials;
  const gamesNeeded = cutShort ? Number(Math.max(3 * budget, gamesToSearch(space, trials)).toPrecision(2)) : null;
  const search = {
    keys: space.knobs.length,
    tried,
    refused: refusals.length,
    games,
    exhaustive,
    cutShort,
    gamesNeeded,
  };
  const found = {
    outcome,
    changes,
    better,
    change: space.changeOf(trial.point),
    seats: given.plan.seats,
    freshSeed,
    before,
    after,
    search,
  };
  const overlay =
    outcome === 'met' ? overlayHeader(job.command, changes) + (await workshop.overlayOf(tuned.plan)) : null;
  const warnings = warningsOf(found, refusals[0], budget);
  let out: string | null = null;
  try {
    if (overlay !== null && job.out && (changes.length > 0 || job.out.file)) out = writeOverlay(job.out, overlay);
  } catch (error) {
    warnings.push(`The overlay was not written, but the stored study has it: ${systemCause(error)}.`);
  }
  return { verdict: verdictOf(found, given.plan.description.noun), warnings, ...found, overlay, out };
}

function changesAt(space: Space, point: Point, { rules, ruleChanges, description }: Plan): Change[] {
  const origins = withOrigins(rules, description.stated, ruleChanges);
  return space.changedKnobs(point).map((knob) => {
    const { key, values, home } = space.knobs[knob];
    // A key may hold a whole list or map, which is the author's if any part of it is.
    const parts = origins.filter((each) => `${each.key}.`.startsWith(`${key}.`)).map(({ origin }) => origin);
    const origin = (['stated', 'changed'] as const).find((each) => parts.includes(each)) ?? 'ours';
    return { key, from: values[home], to: values[point[knob]], origin };
  });
}
